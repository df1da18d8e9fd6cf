// A kernel for each type that the library hands to kernels, over ranks, layouts, index types and mixes of static
// extents. Its name holds the size that the compiler claims; check.sh compares that with the size of its parameter.

#if __has_include(<experimental/mdspan>)
#    define ALPAKA_USE_MDSPAN 1
#endif

#include <alpaka/alpaka.hpp>

#include <boost/mp11/algorithm.hpp>

using namespace alpaka;
namespace mp = boost::mp11;

template<typename TIdx, typename TDims, std::size_t StaticMask>
struct MaskedExtents;

//! Dimension `d` is static if bit `d` of the mask is set.
template<typename TIdx, std::size_t... Ds, std::size_t StaticMask>
struct MaskedExtents<TIdx, std::index_sequence<Ds...>, StaticMask>
{
    using type = Extents<TIdx, ((StaticMask >> Ds & 1U) != 0 ? Ds + 2 : dynamic)...>;
};

template<typename TIdx, typename TRank>
struct EveryMix
{
    template<typename TMask>
    using fn = typename MaskedExtents<TIdx, std::make_index_sequence<TRank::value>, TMask::value>::type;
    using type = mp::mp_transform<fn, mp::mp_iota_c<std::size_t{1} << TRank::value>>;
};

template<typename TIdx, typename TRank>
using ShapesOfRank = typename EveryMix<TIdx, TRank>::type;

using IndexTypes = mp::mp_list<short, int, std::size_t>;
using Ranks = mp::mp_iota_c<5>;
using Shapes = mp::mp_flatten<mp::mp_product<ShapesOfRank, IndexTypes, Ranks>>;

template<typename TShape, detail::Layout TLayout>
using AccessorIn = detail::BasicAccessorFor<float, TShape, space::Global, 1, TLayout>;

//! All that is built on one shape.
template<typename TShape>
using ArgumentsOfShape = mp::mp_list<
    TShape,
    Vec<typename TShape::Dim, typename TShape::index_type>,
    AccessorIn<TShape, detail::Layout::dense>,
    AccessorIn<TShape, detail::Layout::rows>,
    AccessorIn<TShape, detail::Layout::strided>,
    detail::BasicAccessorFor<float, TShape, space::Host>,
    detail::PendingAccessor<AccessorIn<TShape, detail::Layout::dense>>,
    detail::ValueList<TShape, char, TShape, short>>;

template<typename TIdx, typename TRank>
using ArgumentsOfRank = mp::mp_list<
#ifdef ALPAKA_USE_MDSPAN
    experimental::MdSpan<float, TIdx, DimInt<TRank::value>>,
    detail::HostSized<std::experimental::mdspan<float, std::experimental::dextents<TIdx, TRank::value>>>,
#endif
    WorkDivMembers<DimInt<TRank::value>, TIdx>,
    Sampler<AccessorIn<detail::DynamicExtents<TIdx, TRank::value>, detail::Layout::rows>, detail::NoTextureUnit>>;

using Arguments = mp::mp_append<
    mp::mp_flatten<mp::mp_transform<ArgumentsOfShape, Shapes>>,
    mp::mp_flatten<mp::mp_product<ArgumentsOfRank, IndexTypes, Ranks>>,
    mp::mp_list<detail::HostSized<std::span<int, 4>>, ThreadSlot, Complex<float>, Pack<float, 4>, rand::Philox4x32x10>>;

//! A wrong size or alignment of `T` moves `after`, and no padding hides that.
template<typename T>
struct Followed
{
    T value;
    char after[alignof(T)];
};

template<std::size_t Bytes, typename T>
__global__ void claims(Followed<T> /*parameter*/)
{
}

template<typename... Ts>
void const* const kernels[] = {reinterpret_cast<void const*>(&claims<sizeof(Followed<Ts>), Ts>)...};

template<typename... Ts>
auto kernelsOf(mp::mp_list<Ts...> /*types*/)
{
    return +kernels<Ts...>;
}

auto allKernels() -> void const* const*
{
    return kernelsOf(Arguments{});
}
