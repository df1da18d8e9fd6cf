#pragma once

#include "alpaka/mem/MakeBuf.hpp"
#include "alpaka/mem/Origin.hpp"

namespace alpaka
{
    namespace detail
    {
        //! A read-only host buffer over the memory of `view`. If `view` has an owner, the buffer shares the ownership.
        template<typename TView>
        auto sharedOnHost(TView const& view)
        {
            using ReadOnly
                = BasicAccessorFor<Elem<TView> const, ExtentsOf<TView>, TransferSpace<TView>, 1, layoutOf<TView>()>;
            auto owned
                = detail::accessorWithOwner(view, [](auto& lasting) { return detail::accessorAs<ReadOnly>(lasting); });
            return BasicBuf<DevCpu, ReadOnly>(DevCpu{}, owned.accessor, detail::asOwner(std::move(owned.owner)));
        }

        //! An OriginView that also keeps its buffer alive.
        template<typename TAccessor>
        class OriginMirror : public OriginView<DevCpu, TAccessor>
        {
        public:
            OriginMirror(BasicBuf<DevCpu, TAccessor> buffer, Offsets<Dim<TAccessor>> const& origin)
                : OriginView<DevCpu, TAccessor>(alpaka::withOrigin(buffer, origin))
                , m_buffer(std::move(buffer))
            {
            }

        private:
            BasicBuf<DevCpu, TAccessor> m_buffer;
        };
    } // namespace detail

    template<typename TAccessor>
    struct trait::IsBuffer<detail::OriginMirror<TAccessor>> : std::true_type
    {
    };

    //! Waits for the queue, and returns what `source` then holds, read-only and on the host. That is the memory of
    //! `source` itself if the host can read it, and otherwise a copy, which later work does not change.
    template<concepts::Queue TQueue, typename TSource>
    [[nodiscard]] auto hostMirror(TQueue const& queue, TSource&& source)
    {
        if constexpr(!detail::IsMultiArray<TSource>)
            static_assert(detail::requireView<TSource>());
        detail::requireNotRecording(queue, "hostMirror, which waits,");
        if constexpr(detail::HasOrigin<TSource>)
            return detail::OriginMirror(alpaka::hostMirror(queue, source.fromZero()), source.origin());
        else if constexpr(accessibleFrom<DevCpu, MemorySpace<TSource>>)
        {
            if constexpr(!trait::IsBuffer<detail::Bare<TSource>>::value)
                static_assert(detail::requireNotTemporary<TSource>());
            alpaka::wait(queue);
            if constexpr(detail::IsMultiArray<TSource>)
                return detail::MemberTransfers<std::remove_const_t<Elem<TSource>>>::readOnly(
                    std::forward<TSource>(source));
            else
                return detail::sharedOnHost(source);
        }
        else
        {
            auto copy = alpaka::allocBuf<std::remove_const_t<Elem<TSource>>>(DevCpu{}, source);
            alpaka::memcpy(queue, copy, source);
            alpaka::wait(queue);
            return detail::sharedOnHost(copy);
        }
    }
} // namespace alpaka
