// Once warm, a launch on a blocking CPU queue does not call operator new. With an argument: what happens when that
// fails.

#include "NoMemory.hpp"
#include "Records.hpp"

#include <alpaka/alpaka.hpp>

#include <cstdlib>

namespace
{
    //! Of the launching thread: the others may take their first block, and so warm up, at any time.
    thread_local long allocations = 0;
    thread_local std::size_t allocatedBytes = 0;

    struct Add
    {
        template<typename TAcc, typename TOut, typename TScratch>
        void operator()(TAcc const& acc, TOut out, TScratch scratch) const
        {
            scratch[0] = alpaka::declareSharedVar<int, 0>(acc) = 1;
            alpaka::syncBlockThreads(acc);
            for(auto const i : alpaka::uniformElements(acc, out.size()))
                out[i] += scratch[0];
        }

        template<typename TAcc, typename TOut, typename TIn>
        void operator()(TAcc const&, int i, TOut out, TIn in) const
        {
            out[i] += in[i];
        }
    };

    template<typename TTag>
    auto launchesWithoutAllocating(TTag /*tag*/) -> bool
    {
        if constexpr(std::is_same_v<alpaka::Dev<TTag>, alpaka::DevCpu>)
        {
            auto const queue = alpaka::makeQueue<TTag>();
            auto out = alpaka::makeBuf(queue, std::vector<int>(64));
            auto const ones = alpaka::makeBuf(queue, std::vector<int>(64, 1));
            auto const launch = [&](int blocks)
            {
                alpaka::WorkDivMembers const workDiv(blocks, alpaka::isSingleThreadAcc<TTag> ? 1 : 4, 1);
                alpaka::exec<TTag>(queue, workDiv, Add{}, out, alpaka::threadScratch<int>(1));
                alpaka::forEach<TTag>(queue, 64, Add{}, alpaka::slice(out, alpaka::whole), alpaka::asImmutable(ones));
                alpaka::wait(queue);
            };
            launch(1);
            launch(8);
            auto const before = allocations;
            for(int round = 0; round != 10; ++round)
                launch(8);
            auto const made = allocations - before;
            std::printf("%s: %ld allocations\n", TTag::get_name().c_str(), made);
            return before != 0 && made == 0 && out[63] == 24;
        }
        else
            return true;
    }

    //! Whether fused steps take the same memory for four times as many tiles, and their graph none to run.
    template<typename TTag>
    auto fusesInFixedMemory() -> bool
    {
        if constexpr(std::is_same_v<alpaka::Dev<TTag>, alpaka::DevCpu>)
        {
            alpaka::detail::Caches::ofThisMachine() = {4096, 0};
            auto const queue = alpaka::makeQueue<TTag>();
            auto out = alpaka::makeBuf(queue, std::vector<int>(1 << 16));
            auto const ones = alpaka::makeBuf(queue, std::vector<int>(1 << 16, 1));
            auto const bytesFor = [&](int n)
            {
                auto const launch = [&] { alpaka::forEach<TTag>(queue, n, Add{}, out, ones); };
                auto const before = allocatedBytes;
                auto const graph = alpaka::record(queue, [&] { alpaka::fused(queue, 0, [&] { launch(), launch(); }); });
                auto const recorded = allocatedBytes;
                alpaka::enqueue(queue, graph);
                return allocatedBytes == recorded ? recorded - before : 0;
            };
            bytesFor(1);
            auto const small = bytesFor(1 << 14);
            auto const large = bytesFor(1 << 16);
            std::printf("fused steps: %zu and %zu bytes\n", small, large);
            return small != 0 && large == small && out[0] == 6;
        }
        else
            return true;
    }
} // namespace

auto operator new(std::size_t bytes, std::align_val_t alignment, std::nothrow_t const&) noexcept -> void*
{
    if(!noMemory::mayAllocate(bytes))
        return nullptr;
    ++allocations;
    allocatedBytes += bytes;
    auto const unit = static_cast<std::size_t>(alignment);
    return std::aligned_alloc(unit, (bytes / unit + 1) * unit);
}

auto operator new(std::size_t bytes, std::align_val_t alignment) -> void*
{
    if(void* const memory = operator new(bytes, alignment, std::nothrow))
        return memory;
    throw std::bad_alloc();
}

auto operator new(std::size_t bytes) -> void*
{
    return operator new(bytes, std::align_val_t{alignof(std::max_align_t)});
}

// Not inlined, or g++ takes the call of free for a mismatch.
[[gnu::noinline]] void operator delete(void* memory) noexcept
{
    std::free(memory);
}

void operator delete(void* memory, std::size_t) noexcept
{
    operator delete(memory);
}

void operator delete(void* memory, std::align_val_t) noexcept
{
    operator delete(memory);
}

void operator delete(void* memory, std::size_t, std::align_val_t) noexcept
{
    operator delete(memory);
}

auto main(int count, char** /*arguments*/) -> int
{
    if(count > 1)
        return noMemory::copesEverywhere() && noMemory::recordsCope() ? EXIT_SUCCESS : EXIT_FAILURE;
    using First = std::tuple_element_t<0, alpaka::EnabledAccTags>;
    auto const all = [](auto... tags) { return (launchesWithoutAllocating(tags) && ...); };
    return std::apply(all, alpaka::EnabledAccTags{}) && fusesInFixedMemory<First>() ? EXIT_SUCCESS : EXIT_FAILURE;
}
