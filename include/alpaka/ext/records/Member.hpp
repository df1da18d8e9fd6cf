#pragma once

// One member of every record, as a View or an accessor.

#include "alpaka/ext/records/Members.hpp"
#include "alpaka/kernel/Block.hpp"
#include "alpaka/mem/view/Modes.hpp"

namespace alpaka
{
    namespace trait
    {
        //! Provides `member` for a container or an Accessor that is no View. Specialise it with
        //! `template<auto Pointer> static auto get(T&)` and the same for `T const&`. They return a View for a
        //! container, and an accessor for an Accessor.
        template<typename T, typename TSfinae = void>
        struct GetMember
        {
        };
    } // namespace trait

    namespace detail
    {
        template<typename TComponentExtents>
        struct MemberShape;

        template<std::size_t... Sizes>
        struct MemberShape<std::index_sequence<Sizes...>>
        {
            using type = Extents<std::size_t, dynamic, Sizes...>;
        };

        //! The extents of a member of some records: their count, then those of the member if it is an array.
        template<typename TValue>
        using ShapeOfMember = typename MemberShape<typename ArrayShape<TValue>::Extents>::type;

        template<typename TElem, typename TValue>
        using ComponentIn
            = std::conditional_t<std::is_const_v<TElem>, ArrayComponent<TValue> const, ArrayComponent<TValue>>;

        //! How many components lie between neighbours along dimension `D` of a member, from 1 on.
        template<typename TShape, std::size_t D>
        inline constexpr std::size_t componentsPerStep = detail::staticCount<TShape>(D + 1);

        //! Neighbouring components of a record are `componentPitch` bytes apart. It has no loops, which would keep g++
        //! from vectorising the kernel around it.
        template<typename TAccessor, std::size_t... Ds>
        ALPAKA_FN_HOT auto memberAccessor(
            typename TAccessor::Element* first,
            std::size_t count,
            std::size_t recordPitch,
            [[maybe_unused]] std::size_t componentPitch,
            std::index_sequence<Ds...> /*dimensionsOfMember*/) -> TAccessor
        {
            using Shape = typename TAccessor::Shape;
            using Sizes = detail::Sizes<typename Shape::Dim>;
            return {
                Trusted{},
                first,
                Sizes{count, std::size_t{staticExtent<Shape, Ds + 1>}...},
                Sizes{recordPitch, componentPitch * componentsPerStep<Shape, Ds + 1>...}};
        }

        template<typename TValue>
        using DimensionsOf = std::make_index_sequence<ArrayShape<TValue>::rank>;

        template<auto Pointer, typename T>
        ALPAKA_FN_HOT auto offsetOfMember() -> std::ptrdiff_t
        {
            Uninitialized<T> room;
            auto const* const at = __builtin_addressof(reinterpret_cast<T const*>(&room)->*Pointer);
            return reinterpret_cast<unsigned char const*>(at) - room.bytes;
        }

        //! The member of each element of a 1-D accessor.
        template<auto Pointer, typename TFrom>
        ALPAKA_FN_HOT auto memberOfElements(TFrom const& from, bool hasMemory)
        {
            using Record = typename TFrom::Element;
            using Value = std::remove_const_t<MemberValue<Pointer>>;
            using Component
                = ComponentIn<std::conditional_t<std::is_const_v<Record>, Record, MemberValue<Pointer>>, Value>;
            using To = Reshaped<
                TFrom,
                ShapeOfMember<Value>,
                1,
                ArrayShape<Value>::rank == 0 ? Layout::strided : Layout::rows,
                Component,
                TFrom::layout == Layout::dense ? sizeof(Record) : TFrom::firstPitch>;
            auto const offset = hasMemory ? detail::offsetOfMember<Pointer, std::remove_const_t<Record>>() : 0;
            auto* const first = detail::advanceBytes(reinterpret_cast<Component*>(from.data()), offset);
            return detail::memberAccessor<To>(
                first,
                from.size(),
                from.pitches()[0],
                sizeof(Component),
                DimensionsOf<Value>{});
        }
    } // namespace detail

    //! Returns one member of every record, as in `member<&T::m>(records)`. It takes records or any 1-D View of `T` and
    //! gives a View, or takes an accessor and gives an accessor. The result is indexed `[i]`. For a C array or a
    //! `std::array` it is indexed `(i, d)`, and for an array of arrays `(i, r, c)`.
    ALPAKA_NO_HOST_ACC_WARNING
    template<auto Pointer, typename TRecords>
    [[nodiscard]] ALPAKA_FN_HOT auto member(TRecords&& records)
    {
        static_assert(
            detail::HasAccessor<TRecords> && Dim<TRecords>::value == 1,
            "alpaka::member takes records, or a 1-D View or accessor of structs.");
        static_assert(
            detail::IsMemberOf<Pointer, std::remove_const_t<Elem<TRecords>>>,
            "alpaka::member takes a pointer to a data member of the records' own type, as in member<&T::x>(records).");
        static_assert(detail::requireNotTemporary<TRecords>());
        if constexpr(detail::HasOrigin<TRecords>)
        {
            auto plain = alpaka::member<Pointer>(records.fromZero());
            detail::Offsets<Dim<decltype(plain)>> origin;
            origin[0] = records.origin()[0];
            return alpaka::withOrigin(plain, origin);
        }
        else if constexpr(concepts::View<TRecords>)
        {
            auto const from = detail::sourceOf<TRecords>(records);
            // An empty view may have no memory to point into. Accessors skip the test, which would sit in inner loops.
            bool const hasMemory = detail::IsBasicAccessor<TRecords> || from.size() != 0;
            return detail::derivedFrom(records, detail::memberOfElements<Pointer>(from, hasMemory));
        }
        else if constexpr(detail::IsAdapted<TRecords>)
        {
            auto const part
                = alpaka::access<detail::Bare<TRecords>::checked>(alpaka::member<Pointer>(records.wrapped()));
            if constexpr(std::is_const_v<Elem<TRecords>> && !std::is_const_v<Elem<decltype(part)>>)
                return alpaka::asConst(part);
            else
                return part;
        }
        else
        {
            using Get = trait::GetMember<detail::Bare<TRecords>>;
            static_assert(
                requires { Get::template get<Pointer>(records); },
                "This type is no View, so alpaka::member needs a specialisation of alpaka::trait::GetMember for it.");
            return Get::template get<Pointer>(records);
        }
    }
} // namespace alpaka
