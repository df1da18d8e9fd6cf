#pragma once

#include "alpaka/launch/KernelArg.hpp"
#include "alpaka/mem/buffer/MakeBuf.hpp"
#include "alpaka/target/Linkage.hpp"

namespace alpaka
{
    namespace detail
    {
        //! Each table of constant data is aligned to at least 16 bytes, for loads of packs. Its elements may ask for up
        //! to 128.
        inline constexpr std::size_t constantAlignment = 16;
        inline constexpr std::size_t maxConstantAlignment = 128;

        template<typename TFile, typename TOwned>
        struct ConstantData
        {
            TOwned owned;
        };
    } // namespace detail

    //! Makes a kernel argument that arrives as a read-only accessor in `space::Constant`. It suits a small table of
    //! which all threads read the same element; for other tables use `asImmutable`.
    //!
    //! `view` is host or device memory of any shape. Each launch gets its own copy of what `view` holds at that point
    //! of the queue, so queues and threads can use different tables at once. Host memory that is no buffer's is read as
    //! by `makeBuf`, when the launch or task is made. The launch throws if all such arguments together exceed
    //! `constantMemBytes`.
    //!
    //! With CUDA, each source file that uses it reserves 16 KiB of constant memory. While other queues hold all of
    //! that, a launch reads its copy from global memory instead of waiting. HIP needs no reservation.
    template<typename TFile = detail::ThisFile, typename TView>
    [[nodiscard]] auto asConstant(TView&& view)
    {
        static_assert(detail::requireView<TView>() && detail::requirePlainBytes<TView>());
        static_assert(
            alignof(Elem<TView>) <= detail::maxConstantAlignment,
            "Constant data is aligned to at most 128 bytes: use asImmutable for this type.");
        auto owned = detail::accessorWithOwner(
            std::forward<TView>(view),
            [](auto& lasting)
            {
                return detail::accessorAs<detail::BasicAccessorFor<
                    Elem<TView> const,
                    detail::ExtentsOf<TView>,
                    detail::TransferSpace<TView>,
                    1,
                    detail::layoutOf<TView>()>>(lasting);
            });
        return detail::ConstantData<TFile, decltype(owned)>{std::move(owned)};
    }

    template<typename TFile, typename TOwned>
    struct trait::KernelArg<detail::ConstantData<TFile, TOwned>>
    {
        using Source = decltype(TOwned::accessor);
        static constexpr unsigned needs = need::constants;

        static constexpr bool isOnHost = std::is_same_v<typename Source::Space, space::Host>;

        struct Captured
        {
            detail::OwnedAccessor<Source, detail::Owner, decltype(TOwned::dev)> owned;
            bool isSnapshot = false;
        };

        static auto capture(detail::ConstantData<TFile, TOwned> const& data)
        {
            checkSize(detail::saturatingProduct(data.owned.accessor.size(), sizeof(Elem<Source>)));
            auto const& given = data.owned;
            Captured result{{given.accessor, detail::asOwner(given.owner), given.dev, given.container}};
            if constexpr(isOnHost)
                if(detail::keepsNothing(given.owner) && detail::awaitWriters(given))
                {
                    auto copy = detail::snapshotOf(given.accessor);
                    result.owned.accessor = {detail::Trusted{}, copy.data(), copy.extents(), copy.pitches()};
                    result.owned.owner = copy.owner();
                    result.isSnapshot = true;
                }
            return result;
        }

        template<typename TLaunch>
        static auto stage(TLaunch& launch, Captured const& captured)
        {
            auto const& owned = captured.owned;
            static_assert(detail::requireReachable<typename TLaunch::Acc, decltype(captured.owned)>());
            detail::noteUse(launch.use, owned);
            using Accessor = detail::BasicAccessorFor<
                Elem<Source>,
                typename Source::Shape,
                space::Constant,
                detail::constantAlignment,
                detail::Layout::dense,
                detail::Mode::plain,
                TLaunch::checked>;
            auto const extents = owned.accessor.extents();
            auto const pending = detail::place<Accessor>(launch.constants, {detail::Trusted{}, extents});
            checkSize(launch.constants.bytes);
            using Target
                = detail::BasicAccessorFor<std::remove_const_t<Elem<Source>>, typename Source::Shape, space::Constant>;
            if(owned.accessor.size() != 0)
                launch.uploads.push_back(
                    {pending.offset, detail::planCopy(Target({}, nullptr, extents), owned.accessor)});
            if(isOnHost && !captured.isSnapshot && owned.accessor.size() != 0)
                launch.hostSources.push_back(owned.accessor.data());
            return pending;
        }

        template<typename TAccessor>
        ALPAKA_FN_HOT static auto bind(
            ThreadResources const& resources,
            detail::PendingAccessor<TAccessor> const& pending)
        {
            return detail::denseAt(resources.constants, pending);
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
