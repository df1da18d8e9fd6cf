#pragma once

// How kernels reach records that have an array for each member.

#include "alpaka/ext/records/Member.hpp"
#include "alpaka/mem/accessor/AccessorsIn.hpp"
#include "alpaka/target/Register.hpp"

namespace alpaka::detail
{
    //! What indexing gives: a copy of the record, as with an array of structs, and so safe to keep in an `auto`.
    //! Only an assignment to the const temporary itself, `records[i] = value`, reaches the arrays.
    template<typename T, typename TAccessor>
    class RecordCopy : public T
    {
    public:
        ALPAKA_NO_HOST_ACC_WARNING
        ALPAKA_FN_HOT RecordCopy(TAccessor const& records, std::size_t index)
            : T(records.read(index))
            , m_sourceRecords(records)
            , m_sourceIndex(index)
        {
        }

        RecordCopy(RecordCopy const&) = default;
        auto operator=(RecordCopy const&) & -> RecordCopy& = default;
        ~RecordCopy() = default;

        ALPAKA_FN_HOT auto operator=(T const& value) & -> RecordCopy&
        {
            static_cast<T&>(*this) = value;
            return *this;
        }

        ALPAKA_FN_HOT void operator=(T const& value) const&&
        {
            m_sourceRecords.write(m_sourceIndex, value);
        }

    private:
        TAccessor m_sourceRecords;
        std::size_t m_sourceIndex;
    };

    //! `to = from`, also if `from` is uninitialised, as a record is that is about to be assigned. Only a bool or an
    //! enum can then hold a value that is undefined to load.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename T>
    ALPAKA_FN_HOT void copyComponent(T& to, std::type_identity_t<T> const& from)
    {
        if constexpr(std::is_same_v<T, bool> || std::is_enum_v<T>)
            __builtin_memcpy(&to, &from, sizeof(T));
        else
            to = from;
    }

    //! Reads the components of one record's member from their arrays.
    template<typename TArray>
    struct ReadComponent
    {
        TArray array;
        std::size_t index;

        ALPAKA_NO_HOST_ACC_WARNING
        template<typename TComponent, typename... TIndices>
        ALPAKA_FN_HOT void operator()(TComponent& component, TIndices... indices) const
        {
            detail::copyComponent(component, array(index, indices...));
        }
    };

    //! Whether the compiler has proved that two numbers have the same bits. clang 19 needs this to drop the stores of
    //! unchanged members, which g++ does by itself.
    template<typename T>
    ALPAKA_FN_HOT auto isKnownSame([[maybe_unused]] T const& a, [[maybe_unused]] T const& b) -> bool
    {
#if ALPAKA_PARSED_BY_CLANG
        if constexpr(!std::is_void_v<LaneOf<T>>)
        {
            using Bits = UnsignedOfSize<sizeof(T)>;
            bool const same = __builtin_bit_cast(Bits, a) == __builtin_bit_cast(Bits, b);
            return __builtin_constant_p(same) && same;
        }
#endif
        return false;
    }

    //! Writes the components of one record's member, but for those that are known to equal what `old` has just read.
    template<typename TArray, typename TValue>
    struct WriteComponent
    {
        TArray array;
        std::size_t index;
        TValue const& old;

        ALPAKA_NO_HOST_ACC_WARNING
        template<typename TComponent, typename... TIndices>
        ALPAKA_FN_HOT void operator()(TComponent const& component, TIndices... indices) const
        {
            if(!detail::isKnownSame(component, detail::componentAt(old, indices...)))
                detail::copyComponent(array(index, indices...), component);
        }
    };

    //! `Watched` has the emulator see each access. Bounds are checked by the AdaptedAccessor around it.
    template<typename TElem, typename TSpace, std::size_t Alignment, Mode TMode, bool Watched>
    class SoaAccessor
    {
        using T = std::remove_const_t<TElem>;

    public:
        using Element = TElem;
        using Space = TSpace;
        static constexpr std::size_t memberCount = detail::sizesIn(MembersOf<T>{}).size();

        template<auto Pointer, bool Checked = false>
        using MemberAccessor = BasicAccessorFor<
            ComponentIn<TElem, MemberValue<Pointer>>,
            ShapeOfMember<MemberValue<Pointer>>,
            TSpace,
            Alignment,
            Layout::strided,
            TMode,
            Checked,
            sizeof(ArrayComponent<MemberValue<Pointer>>)>;

        template<typename TOtherElem, Mode OtherMode>
        using Rebound = SoaAccessor<TOtherElem, TSpace, Alignment, OtherMode, Watched>;

        SoaAccessor() = default;

        //! `size` records in `memory`, whose arrays follow each other and hold `stride` components each.
        SoaAccessor(void* memory, std::size_t size, std::size_t stride) : m_size(size), m_stride(stride)
        {
            auto* next = static_cast<std::byte*>(memory);
            constexpr auto sizes = detail::sizesIn(MembersOf<T>{});
            for(std::size_t number = 0; number != memberCount; ++number)
                m_firsts[number].value = std::exchange(next, next + sizes[number] * stride);
        }

        template<typename TOtherElem, Mode OtherMode>
            requires(std::is_const_v<TElem> || !std::is_const_v<TOtherElem>)
        ALPAKA_FN_HOT explicit SoaAccessor(Rebound<TOtherElem, OtherMode> const& other, std::size_t size)
            : m_size(size)
            , m_stride(other.m_stride)
        {
            for(std::size_t number = 0; number != memberCount; ++number)
                m_firsts[number] = other.m_firsts[number];
        }

        [[nodiscard]] ALPAKA_FN_HOT auto size() const -> std::size_t
        {
            return m_size;
        }

        template<auto Pointer, bool Checked = false>
        [[nodiscard]] ALPAKA_FN_HOT auto member() const -> MemberAccessor<Pointer, Checked>
        {
            using Component = typename MemberAccessor<Pointer>::Element;
            constexpr auto number = detail::numberIn<Pointer>(MembersOf<T>{});
            auto* const first = static_cast<Component*>(m_firsts[number].value);
            return detail::memberAccessor<MemberAccessor<Pointer, Checked>>(
                first,
                m_size,
                sizeof(Component),
                m_stride * sizeof(Component),
                DimensionsOf<MemberValue<Pointer>>{});
        }

        ALPAKA_NO_HOST_ACC_WARNING
        [[nodiscard]] ALPAKA_FN_HOT auto read(std::size_t index) const -> T
        {
            T record{};
            readMembers(record, index, MembersOf<T>{});
            return record;
        }

        //! The old values serve only `isKnownSame`, so an optimised build does not load them.
        ALPAKA_FN_HOT void write(std::size_t index, T const& record) const
        {
            writeMembers(record, read(index), index, MembersOf<T>{});
        }

        //! See AccessorsIn.
        template<auto... Pointers>
        ALPAKA_FN_INLINE void visitMembers(auto const& visitor, Members<Pointers...> /*list*/)
        {
            std::size_t number = 0;
            auto const visit = [&](auto array) __attribute__((always_inline))
            {
                visitor(array);
                m_firsts[number++].value = const_cast<void*>(static_cast<void const*>(array.data()));
            };
            (visit(member<Pointers>()), ...);
        }

    private:
        template<typename, typename, std::size_t, Mode, bool>
        friend class SoaAccessor;

        template<auto... Pointers>
        ALPAKA_FN_HOT void readMembers(T& record, std::size_t index, Members<Pointers...> /*list*/) const
        {
            (detail::forEachComponent(
                 record.*Pointers,
                 ReadComponent<MemberAccessor<Pointers, Watched>>{member<Pointers, Watched>(), index}),
             ...);
        }

        template<auto... Pointers>
        ALPAKA_FN_HOT void writeMembers(T const& record, T const& old, std::size_t index, Members<Pointers...> /*list*/)
            const
        {
            (detail::forEachComponent(
                 record.*Pointers,
                 WriteComponent<MemberAccessor<Pointers, Watched>, MemberValue<Pointers>>{
                     member<Pointers, Watched>(),
                     index,
                     old.*Pointers}),
             ...);
        }

        //! First, for g++'s sake: see Undivided.
        MarkedPointer<void, TSpace> m_firsts[memberCount]{};
        std::size_t m_size = 0;
        std::size_t m_stride = 0;
    };

    template<typename T>
    inline constexpr bool isSoaAccessor = false;

    template<typename TElem, typename TSpace, std::size_t Alignment, Mode TMode, bool Watched>
    inline constexpr bool isSoaAccessor<SoaAccessor<TElem, TSpace, Alignment, TMode, Watched>> = true;

    template<typename T>
    concept IsSoaAccessor = isSoaAccessor<T>;

    template<IsSoaAccessor TAccessor>
    struct AccessorsIn<TAccessor>
    {
        static constexpr std::size_t count = TAccessor::memberCount;
        static constexpr bool anyWritable = !std::is_const_v<typename TAccessor::Element>;
        static constexpr bool hasMembers = true;

        ALPAKA_FN_INLINE static void visit(TAccessor& accessor, auto const& visitor)
        {
            accessor.visitMembers(visitor, MembersOf<typename TAccessor::Element>{});
        }
    };
} // namespace alpaka::detail

namespace alpaka::trait
{
    template<detail::IsSoaAccessor T>
    struct ElemType<T>
    {
        using type = typename T::Element;
    };

    template<detail::IsSoaAccessor T>
    struct MemorySpace<T>
    {
        using type = typename T::Space;
    };

    template<detail::IsSoaAccessor T>
    struct GetExtents<T>
    {
        ALPAKA_FN_HOT auto operator()(T const& records) const -> detail::Sizes<DimInt<1>>
        {
            return records.size();
        }
    };

    template<detail::IsSoaAccessor T>
    struct GetElement<T>
    {
        using Result = std::conditional_t<
            std::is_const_v<typename T::Element>,
            typename T::Element,
            detail::RecordCopy<std::remove_const_t<typename T::Element>, T> const>;

        ALPAKA_FN_HOT auto operator()(T const& records, detail::Sizes<DimInt<1>> const& index) const -> Result
        {
            if constexpr(std::is_const_v<typename T::Element>)
                return records.read(index[0]);
            else
                return {records, index[0]};
        }
    };

    template<detail::IsSoaAccessor T>
    struct GetMember<T>
    {
        template<auto Pointer>
        ALPAKA_FN_HOT static auto get(T const& records)
        {
            return records.template member<Pointer>();
        }
    };
} // namespace alpaka::trait
