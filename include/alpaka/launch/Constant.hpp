#pragma once

#include "alpaka/core/ThisFile.hpp"
#include "alpaka/launch/Placed.hpp"
#include "alpaka/mem/MakeBuf.hpp"

namespace alpaka
{
    namespace detail
    {
        //! Of each table, so that it allows 16-byte packs, and the most that its elements may ask for.
        inline constexpr std::size_t constantAlignment = 16;
        inline constexpr std::size_t maxConstantAlignment = 128;

        template<typename TFile, typename TView>
        struct ConstantData
        {
            TView view;
        };
    } // namespace detail

    //! A kernel argument that arrives in `space::Constant`, with what `view` holds at that point of the queue; host
    //! memory is read when the launch or task is made. A launch takes at most `constantMemBytes`.
    template<typename TFile = detail::ThisFile, typename TView>
    [[nodiscard]] auto asConstant(TView&& view)
    {
        static_assert(detail::requireView<TView>() && detail::requirePlainBytes<TView>());
        static_assert(
            alignof(Elem<TView>) <= detail::maxConstantAlignment,
            "Constant data is aligned to at most 128 bytes: use asImmutable for this type.");
        auto held = detail::hold(
            std::forward<TView>(view),
            [](auto& lasting)
            {
                return detail::regionAs<detail::Region<
                    Elem<TView> const,
                    detail::ExtentsOf<TView>,
                    detail::TransferSpace<TView>,
                    1,
                    detail::layoutOf<TView>()>>(lasting);
            });
        return detail::ConstantData<TFile, decltype(held)>{std::move(held)};
    }

    template<typename TFile, typename THeld>
    struct trait::KernelArg<detail::ConstantData<TFile, THeld>>
    {
        using Source = decltype(THeld::region);
        static constexpr unsigned needs = need::constants;

        static auto capture(detail::ConstantData<TFile, THeld> const& data)
        {
            checkSize(detail::saturatingProduct(data.view.region.size(), sizeof(Elem<Source>)));
            if constexpr(std::is_same_v<typename Source::Space, space::Host>)
                return detail::hold(
                    detail::snapshotOf(data.view.region),
                    [](auto& copy) { return alpaka::access<false>(copy); });
            else
                return data.view;
        }

        template<typename TLaunch, typename TCaptured>
        static auto stage(TLaunch& launch, TCaptured const& held)
        {
            static_assert(detail::requireReachable<typename TLaunch::Acc, TCaptured>());
            using Accessor = detail::Region<
                Elem<Source>,
                typename Source::Shape,
                space::Constant,
                detail::constantAlignment,
                detail::Layout::dense,
                detail::Mode::plain,
                TLaunch::checked>;
            auto const extents = held.region.extents();
            auto const placed = detail::place<Accessor>(launch.constants, {detail::Trusted{}, extents});
            checkSize(launch.constants.bytes);
            using Target = detail::Region<std::remove_const_t<Elem<Source>>, typename Source::Shape, space::Constant>;
            if(held.region.size() != 0)
                launch.uploads.push_back({placed.offset, detail::planCopy(Target({}, nullptr, extents), held.region)});
            return placed;
        }

        template<typename TAccessor>
        ALPAKA_FN_HOT static auto bind(ThreadResources const& resources, detail::Placed<TAccessor> const& placed)
        {
            return detail::denseAt(resources.constants, placed);
        }

    private:
        static void checkSize(std::size_t bytes)
        {
            if(bytes > constantMemBytes)
                detail::fail(
                    "a launch has ",
                    bytes,
                    " bytes of constant data; the limit is ",
                    constantMemBytes,
                    ": use asImmutable");
        }
    };
} // namespace alpaka
