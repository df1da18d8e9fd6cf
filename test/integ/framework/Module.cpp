// Everything but the kernels, so a host compiler can build it for a GPU back-end.

#include "CachingAllocator.hpp"

namespace framework
{
    namespace
    {
        CachingAllocator<Device> allocator;

        //! Without a kernel, `fill` and `memset` must still reach each row of a window.
        void checkFills(Queue const& queue)
        {
            auto plate = alpaka::allocBuf<int>(getDev(queue), alpaka::Vec{5, 7});
            alpaka::fill(queue, plate, 3);
            alpaka::memset(queue, alpaka::createSubView(plate, alpaka::Vec{3, 5}, alpaka::Vec{1, 1}), 0);
            for(int i = 0; int const value : alpaka::hostMirror(queue, plate))
            {
                bool const isInside = i / 7 % 4 != 0 && i % 7 % 6 != 0;
                if(value != (isInside ? 0 : 3))
                    throw std::runtime_error("a fill has set element " + std::to_string(i) + " wrongly");
                ++i;
            }
        }

        //! Uploads on one queue and computes on another. No buffer outlives its turn of the loop.
        void process(std::vector<Samples> const& batches, Report const& report)
        {
            alpaka::Platform<Acc> const platform;
            auto const dev = getDevByIdx(platform, 0);
            Queue uploads(dev);
            Queue work(dev);
            Event handOver(dev);
            checkFills(work);
            for(auto const& batch : batches)
            {
                Idx const count = alpaka::getExtentProduct(batch);
                auto samples = allocator.allocate<std::uint32_t>(uploads, count);
                alpaka::memcpy(uploads, samples, batch);
                alpaka::enqueue(uploads, handOver);
                alpaka::wait(work, handOver);

                auto sum = allocator.allocate<std::uint64_t>(work, 1);
                alpaka::memset(work, sum, 0);
                addSquares<Acc>(work, samples.data(), count, sum.data());
                // The samples go back on the queue that they came from, which must not get ahead of the kernel.
                alpaka::enqueue(work, handOver);
                alpaka::wait(uploads, handOver);

                auto result = alpaka::allocMappedBuf<std::uint64_t, Idx>(getDev(batch), platform, 1U);
                alpaka::memcpy(work, result, sum);
                alpaka::enqueue(work, [result, &report] { report(result[0]); });
                if(&batch == &batches[batches.size() / 2])
                    alpaka::wait(handOver);
            }
            alpaka::wait(work);
            alpaka::wait(uploads);
        }

        [[maybe_unused]] bool const added = addModule(
            {alpaka::getAccName<Acc>(),
             getDevCount(alpaka::Platform<Acc>{}) != 0,
             process,
             [] { return allocator.blockCount(); }});
    } // namespace
} // namespace framework
