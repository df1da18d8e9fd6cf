#pragma once

#include "alpaka/ext/records/SoaBuf.hpp"

namespace alpaka
{
    //! The ways to store records.
    namespace layout
    {
        //! An array of structs.
        struct AoS
        {
        };

        //! An aligned array for each member, and for each component of a member that is an array.
        struct SoA
        {
        };
    } // namespace layout

    namespace detail
    {
        template<typename TDev, typename T>
        class AosBuf : public DynamicBuf<TDev, T, DimInt<1>, std::size_t>
        {
            using Base = DynamicBuf<TDev, T, DimInt<1>, std::size_t>;

        public:
            AosBuf() = default;

            //! The first `size` records of `other`, which may be more than it has now.
            AosBuf(AosBuf const& other, std::size_t size)
                : Base(other.device(), {Trusted{}, const_cast<T*>(other.data()), Vec{size}}, other.owner())
            {
            }

            //! Allocates `size` records.
            AosBuf(TDev const& dev, std::size_t size) : Base(alpaka::allocBuf<T>(dev, size))
            {
            }
        };

        template<typename TDev, typename T, typename TLayout>
        struct StorageOf
        {
            static_assert(requireRecord<T>());
            static_assert(
                std::is_same_v<TLayout, layout::AoS> || std::is_same_v<TLayout, layout::SoA>,
                "The layout of records is alpaka::layout::SoA or alpaka::layout::AoS.");
            using type = std::conditional_t<std::is_same_v<TLayout, layout::AoS>, AosBuf<TDev, T>, SoaBuf<TDev, T>>;
        };

        //! The member types by which the traits know a View or SoA records.
        template<typename TStorage>
        struct TypesOf
        {
            using BasicAccessorType = typename TStorage::BasicAccessorType;
            using Device = typename TStorage::Device;
        };

        template<IsSoaBuf TStorage>
        struct TypesOf<TStorage>
        {
            using Arrays = typename TStorage::Arrays;
            using SoaDevice = typename TStorage::SoaDevice;
            static constexpr Mode mode = TStorage::mode;
        };

        //! `count` as a size. Throws if it is negative.
        template<std::integral TCount>
        auto recordCount(TCount count) -> std::size_t
        {
            if(detail::isNegative(count))
                fail("a count of records cannot be negative, but is ", count);
            return static_cast<std::size_t>(count);
        }
    } // namespace detail

    //! A handle of records in one allocation. Name it with `Records`. Its copies are one container, and see each
    //! other's growth and removals. Default-constructed records take the device of the queue that first adds one. Those
    //! from `allocRecords` stay on their device.
    //!
    //! Either side of a `memcpy` may be records in any layout, or a 1-D View of `T`. A copy between structs on the host
    //! and SoA records on a GPU passes through a temporary array of structs on the GPU.
    template<typename TDev, typename T, typename TLayout>
    class BasicRecords : public detail::TypesOf<typename detail::StorageOf<TDev, T, TLayout>::type>
    {
        static constexpr bool isView = std::is_same_v<TLayout, layout::AoS>;

    public:
        using Storage = typename detail::StorageOf<TDev, T, TLayout>::type; //!< The library's buffer for this layout.
        using value_type = T; //!< The struct.

        BasicRecords() = default;

        //! `size` uninitialised records, with room for `capacity` if that is more.
        BasicRecords(TDev const& dev, std::size_t size, std::size_t capacity = 0)
        {
            capacity = detail::larger(size, capacity);
            moveTo(detail::Trusted{}, Storage(Storage(dev, capacity), size), capacity);
        }

        //! Returns the number of records.
        [[nodiscard]] auto size() const -> std::size_t
        {
            return storage().size();
        }

        //! How many records fit before `resize` or `append` must move them.
        [[nodiscard]] auto capacity() const -> std::size_t
        {
            return state().capacity;
        }

        //! Tells whether `size` records fit the capacity.
        [[nodiscard]] auto growsInPlaceTo(std::size_t size) const -> bool
        {
            return size <= capacity();
        }

        //! Returns the device that holds the records.
        [[nodiscard]] auto device() const -> TDev
        {
            return storage().device();
        }

        //! False if default-constructed or moved from, until they grow.
        [[nodiscard]] auto hasDevice() const -> bool
        {
            return state().owner.stamp.number != 0;
        }

        //! Its stamp is out of date once the size has changed.
        [[nodiscard]] auto owner() const -> detail::Owner const&
        {
            return state().owner;
        }

        //! Returns `size()` as a Vec.
        ALPAKA_NO_HOST_ACC_WARNING
        [[nodiscard]] ALPAKA_FN_HOT auto extents() const -> detail::Sizes<DimInt<1>>
        {
            return size();
        }

        //! Returns the size of a struct as a Vec. Only AoS records have it.
        [[nodiscard]] ALPAKA_FN_HOT static auto pitches() -> detail::Sizes<DimInt<1>>
            requires isView
        {
            return sizeof(T);
        }

// Each way to reach records exists for a writable and for a const handle.
// clang-format off
#define ALPAKA_RECORDS_ACCESS(qualifier)                                                    \
    [[nodiscard]] auto storage() qualifier -> Storage qualifier&                            \
    {                                                                                       \
        return state().storage;                                                             \
    }                                                                                       \
    ALPAKA_NO_HOST_ACC_WARNING                                                              \
    [[nodiscard]] ALPAKA_FN_HOT auto data() qualifier -> T qualifier* requires isView       \
    {                                                                                       \
        return storage().data();                                                            \
    }                                                                                       \
    [[nodiscard]] auto arrays() qualifier requires(!isView)                                 \
    {                                                                                       \
        return storage().arrays();                                                          \
    }                                                                                       \
    template<typename TIndex = std::size_t>                                                 \
    auto operator[](TIndex const& index) qualifier -> decltype(auto)                        \
    {                                                                                       \
        return storage()[index];                                                            \
    }                                                                                       \
    auto operator()(std::integral auto index) qualifier -> decltype(auto) requires isView   \
    {                                                                                       \
        return storage()(index);                                                            \
    }                                                                                       \
    auto at(auto const& index) qualifier -> decltype(auto) requires isView                  \
    {                                                                                       \
        return storage().at(index);                                                         \
    }                                                                                       \
    template<typename TLater = Storage qualifier&>                                          \
    [[nodiscard]] auto begin() qualifier -> decltype(std::declval<TLater>().begin())        \
    {                                                                                       \
        return storage().begin();                                                           \
    }                                                                                       \
    template<typename TLater = Storage qualifier&>                                          \
    [[nodiscard]] auto end() qualifier -> decltype(std::declval<TLater>().end())            \
    {                                                                                       \
        return storage().end();                                                             \
    }
        // clang-format on
        //!@{
        //! Reaches the records. `[i]`, `begin()` and `end()` work where the host reaches the memory. AoS records also
        //! have `(i)`, `at(i)` and `data()`, as a buffer does. `storage()` and `arrays()` are for the library.
        ALPAKA_RECORDS_ACCESS()
        ALPAKA_RECORDS_ACCESS(const)
        //!@}
#undef ALPAKA_RECORDS_ACCESS

        //! Makes these the records, in memory with room for `capacity`, and refuses all earlier views from now on.
        void moveTo(detail::Trusted /*trusted*/, Storage records, std::size_t capacity)
        {
            if(!m_state)
                m_state = std::make_shared<State>();
            auto& now = *m_state;
            now.storage = std::move(records);
            now.capacity = capacity;
            now.owner = now.storage.owner();
            now.owner.stamp = {now.revision, ++now.revision->number};
        }

        //! The caller vouches that `size` is within the capacity.
        void setSize(detail::Trusted trusted, std::size_t size)
        {
            if(size != this->size())
                moveTo(trusted, Storage(storage(), size), capacity());
        }

    private:
        struct State
        {
            std::shared_ptr<detail::Revision> revision = std::make_shared<detail::Revision>(
                "the number of records has changed since this view, task or graph of them was made: make it again "
                "after append, resize and removeIf");
            Storage storage;
            std::size_t capacity = 0;
            detail::Owner owner{withStampOf(revision)};
        };

        static auto withStampOf(std::shared_ptr<detail::Revision> const& revision) -> detail::Owner
        {
            detail::Owner none;
            none.stamp.revision = revision;
            return none;
        }

        //! A handle that has been moved from has no state, and reads that of empty records.
        [[nodiscard]] auto state() const -> State&
        {
            return m_state ? *m_state : none();
        }

        [[gnu::cold, gnu::noinline]] static auto none() -> State&
        {
            static auto* const empty = new State();
            return *empty;
        }

        std::shared_ptr<State> m_state = std::make_shared<State>();
    };

    //! The type of records of the struct `T` on a tag, accelerator, queue or device.
    template<typename TDevOrTag, typename T, typename TLayout>
    using Records = BasicRecords<Dev<TDevOrTag>, T, TLayout>;

    //! Allocates `count` uninitialised records of a struct that has `trait::RecordMembers`. `TLayout` is `layout::SoA`
    //! or `layout::AoS`. It throws if `count` is negative or the memory cannot be had.
    template<typename T, typename TLayout, typename TDev>
    [[nodiscard]] auto allocRecords(TDev const& dev, std::integral auto count) -> Records<TDev, T, TLayout>
    {
        static_assert(concepts::Device<TDev>, "alpaka::allocRecords takes a device: pass alpaka::getDev(queue).");
        return {dev, detail::recordCount(count)};
    }
} // namespace alpaka
