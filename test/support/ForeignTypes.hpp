#pragma once

// A type for each concept, which joins by traits alone.

#include <alpaka/alpaka.hpp>

namespace foreign
{
    using Vec2 = alpaka::Vec<alpaka::DimInt<2>, int>;

    //! A dense View with only the traits that it must have.
    struct Samples
    {
        int* first;
        unsigned count;
    };

    //! A column-major View on any device.
    template<typename TDev>
    struct Columns
    {
        TDev dev;
        int* first;
        int rows;
        int columns;
    };

    //! A Buffer.
    struct SharedSamples
    {
        std::shared_ptr<std::vector<int>> values;
    };

    //! An Accessor that keeps the low and the high halves of its integers in two arrays.
    template<typename TSpace>
    struct Halves
    {
        struct Reference
        {
            std::uint16_t& low;
            std::uint16_t& high;

            ALPAKA_FN_HOST_ACC operator int() const
            {
                return low + 65536 * high;
            }

            ALPAKA_FN_HOST_ACC void operator=(int value) const
            {
                low = static_cast<std::uint16_t>(value % 65536);
                high = static_cast<std::uint16_t>(value / 65536);
            }
        };

        std::uint16_t* low;
        std::uint16_t* high;
        Vec2 shape;
    };

    //! A WorkDiv of one thread a block.
    struct Tiles
    {
        Vec2 count;
        Vec2 size;
    };
} // namespace foreign

namespace alpaka::trait
{
    template<>
    struct ElemType<foreign::Samples> : std::type_identity<int>
    {
    };

    template<>
    struct GetExtents<foreign::Samples>
    {
        auto operator()(foreign::Samples const& samples) const
        {
            return Vec{samples.count};
        }
    };

    template<>
    struct GetPtrNative<foreign::Samples>
    {
        auto operator()(foreign::Samples const& samples) const
        {
            return samples.first;
        }
    };

    template<typename TDev>
    struct ElemType<foreign::Columns<TDev>> : std::type_identity<int>
    {
    };

    template<typename TDev>
    struct GetExtents<foreign::Columns<TDev>>
    {
        auto operator()(foreign::Columns<TDev> const& matrix) const
        {
            return Vec{matrix.rows, matrix.columns};
        }
    };

    template<typename TDev>
    struct GetPtrNative<foreign::Columns<TDev>>
    {
        auto operator()(foreign::Columns<TDev> const& matrix) const
        {
            return matrix.first;
        }
    };

    template<typename TDev>
    struct GetPitchesInBytes<foreign::Columns<TDev>>
    {
        auto operator()(foreign::Columns<TDev> const& matrix) const
        {
            return Vec{sizeof(int), matrix.rows * sizeof(int)};
        }
    };

    template<typename TDev>
    struct GetDev<foreign::Columns<TDev>>
    {
        auto operator()(foreign::Columns<TDev> const& matrix) const
        {
            return matrix.dev;
        }
    };

    template<>
    struct ElemType<foreign::SharedSamples> : ElemType<foreign::Samples>
    {
    };

    template<>
    struct GetExtents<foreign::SharedSamples>
    {
        auto operator()(foreign::SharedSamples const& shared) const
        {
            return Vec{shared.values->size()};
        }
    };

    template<>
    struct GetPtrNative<foreign::SharedSamples>
    {
        auto operator()(foreign::SharedSamples const& shared) const
        {
            return shared.values->data();
        }
    };

    template<>
    struct IsBuffer<foreign::SharedSamples> : std::true_type
    {
    };

    template<typename TSpace>
    struct ElemType<foreign::Halves<TSpace>> : std::type_identity<int>
    {
    };

    template<typename TSpace>
    struct GetExtents<foreign::Halves<TSpace>>
    {
        ALPAKA_FN_HOST_ACC auto operator()(foreign::Halves<TSpace> const& halves) const
        {
            return halves.shape;
        }
    };

    template<typename TSpace>
    struct GetElement<foreign::Halves<TSpace>>
    {
        ALPAKA_FN_HOST_ACC auto operator()(foreign::Halves<TSpace> const& halves, foreign::Vec2 const& index) const
        {
            auto const position = mapIdx<1>(index, halves.shape)[0];
            return typename foreign::Halves<TSpace>::Reference{halves.low[position], halves.high[position]};
        }
    };

    template<typename TSpace>
    struct MemorySpace<foreign::Halves<TSpace>> : std::type_identity<TSpace>
    {
    };

    template<typename TOrigin, typename TUnit>
    struct GetWorkDiv<foreign::Tiles, TOrigin, TUnit>
    {
        auto operator()(foreign::Tiles const& tiles) const
        {
            if constexpr(std::is_same_v<TUnit, Threads>)
                return Vec{1, 1};
            else
                return std::is_same_v<TUnit, Blocks> ? tiles.count : tiles.size;
        }
    };
} // namespace alpaka::trait
