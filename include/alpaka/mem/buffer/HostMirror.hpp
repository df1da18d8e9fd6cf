#pragma once

#include "alpaka/mem/buffer/MakeBuf.hpp"
#include "alpaka/mem/view/Origin.hpp"

namespace alpaka
{
    namespace detail
    {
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

    //! Waits for the queue, and returns what a View or records then hold, as a read-only host buffer. The result is a
    //! dense, row-major copy, also on a CPU, and keeps an origin. Records arrive as an array of structs. It throws what
    //! `wait` throws, and during `record`.
    template<concepts::Queue TQueue, typename TSource>
    [[nodiscard]] auto hostMirror(TQueue const& queue, TSource&& source)
    {
        if constexpr(!detail::IsMultiArray<TSource>)
            static_assert(detail::requireView<TSource>());
        detail::requireNotRecording(queue, "hostMirror, which waits,");
        if constexpr(detail::HasOrigin<TSource>)
            return detail::OriginMirror(alpaka::hostMirror(queue, source.fromZero()), source.origin());
        else
        {
            auto copy = alpaka::allocBuf<std::remove_const_t<Elem<TSource>>>(DevCpu{}, source);
            alpaka::memcpy(queue, copy, std::forward<TSource>(source));
            alpaka::wait(queue);
            using ReadOnly = detail::AllocatedAccessor<DevCpu, Elem<TSource> const, detail::ExtentsOf<decltype(copy)>>;
            return BasicBuf<DevCpu, ReadOnly>(copy);
        }
    }
} // namespace alpaka
