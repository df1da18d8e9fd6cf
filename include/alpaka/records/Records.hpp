#pragma once

#include "alpaka/records/SoaBuf.hpp"

namespace alpaka
{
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

        //! `count` as a size. Throws if it is negative.
        template<std::integral TCount>
        auto recordCount(TCount count) -> std::size_t
        {
            if(detail::isNegative(count))
                fail("a count of records cannot be negative, but is ", count);
            return static_cast<std::size_t>(count);
        }
    } // namespace detail

    //! Records in one allocation, which its copies own together. Each copy has a size of its own. Name it with
    //! `Records`.
    template<typename TDev, typename T, typename TLayout>
    class BasicRecords : public detail::StorageOf<TDev, T, TLayout>::type
    {
        using Storage = typename detail::StorageOf<TDev, T, TLayout>::type;

    public:
        BasicRecords() = default;

        //! `size` uninitialised records, with room for `capacity` if that is more.
        BasicRecords(TDev const& dev, std::size_t size, std::size_t capacity = 0)
            : Storage(Storage(dev, detail::larger(size, capacity)), size)
            , m_capacity(std::make_shared<std::size_t>(detail::larger(size, capacity)))
        {
        }

        //! How many records fit before `resize` or `append` must move them.
        [[nodiscard]] auto capacity() const -> std::size_t
        {
            return m_capacity ? *m_capacity : 0;
        }

        //! False if default-constructed or moved from.
        [[nodiscard]] auto hasDevice() const -> bool
        {
            return m_capacity != nullptr;
        }

        //! Whether growth to `size` stays in the memory, and overwrites nothing that another handle may hold.
        [[nodiscard]] auto growsInPlaceTo(std::size_t size) const -> bool
        {
            return size <= capacity() && m_capacity.use_count() == 1;
        }

        //! The caller vouches that `size` is within the capacity.
        void setSize(detail::Trusted /*trusted*/, std::size_t size)
        {
            static_cast<Storage&>(*this) = Storage(*this, size);
        }

    private:
        //! Shared by the handles alone, and not by queued work, so it also counts them.
        std::shared_ptr<std::size_t const> m_capacity;
    };

    //! The records of a tag, accelerator, queue or device.
    template<typename TDevOrTag, typename T, typename TLayout>
    using Records = BasicRecords<Dev<TDevOrTag>, T, TLayout>;

    //! `count` uninitialised records of a struct that has `trait::RecordMembers`.
    template<typename T, typename TLayout, typename TDev>
    [[nodiscard]] auto allocRecords(TDev const& dev, std::integral auto count) -> Records<TDev, T, TLayout>
    {
        static_assert(concepts::Device<TDev>, "alpaka::allocRecords takes a device: pass alpaka::getDev(queue).");
        return {dev, detail::recordCount(count)};
    }
} // namespace alpaka
