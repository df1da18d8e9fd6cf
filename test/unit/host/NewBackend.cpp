// A back-end with a device, memory and queues of its own. `Step` says how much of it is built:
// each stage passes its step of the conformance test, and lacks the next.

#include "Conformance.hpp"

#include <alpaka/runtime/ElementKernels.hpp>

#include <functional>
#include <typeindex>

namespace fresh
{
    using Work = std::function<void()>;

    template<int Step>
    struct Tag
    {
        static auto get_name() -> std::string
        {
            return "TagFresh";
        }
    };

    template<typename TDevice>
    struct Platform
    {
        using Device = TDevice;

        static auto deviceCount() -> std::size_t
        {
            return 1;
        }

        static auto device(std::size_t index) -> Device
        {
            if(index != 0)
                throw alpaka::Error("there is one device");
            return {};
        }
    };

    template<int Step>
    struct Device
    {
        using Platform = fresh::Platform<Device>;
        using KernelTag = Tag<Step>;
        static constexpr bool padsRows = true;
        static constexpr bool alwaysChecked = false;

        static auto getNativeHandle() -> int
        {
            return 0;
        }

        static auto name() -> std::string
        {
            return "fresh";
        }

        static auto memBytes() -> std::size_t
        {
            return 1U << 20U;
        }

        static auto freeMemBytes() -> std::size_t
        {
            return memBytes();
        }

        static auto warpSize() -> std::size_t
        {
            return 1;
        }

        static void reset()
        {
        }

        static auto allocate(std::size_t bytes, std::size_t alignment) -> std::shared_ptr<void>
        {
            return alpaka::DevCpu::allocate(bytes, alignment);
        }

        static auto rowPitch(std::size_t rowBytes, std::size_t elemBytes) -> std::size_t
        {
            return rowBytes + elemBytes;
        }

        auto operator==(Device const&) const -> bool = default;
    };

    struct Recorder final : alpaka::detail::Recorder
    {
        std::vector<Work> steps;

        void openGroup() override
        {
        }

        void closeGroup() override
        {
        }
    };

    //! The queues finish each piece of work at once, so it is always complete.
    template<int Step>
    struct Event
    {
        std::nullptr_t m_spEventImpl{};

        explicit Event(Device<Step> /*dev*/)
        {
        }

        static auto device() -> Device<Step>
        {
            return {};
        }

        static void enqueueOn(auto const& queue)
        {
            alpaka::detail::requireNotRecording(queue, "an event");
        }

        static auto isComplete() -> bool
        {
            return true;
        }

        static void wait()
        {
        }
    };

    template<int Step, typename TKind>
    struct Queue
    {
        using Event = fresh::Event<Step>;
        static constexpr bool isBlocking = std::is_same_v<TKind, alpaka::Blocking>;

        std::shared_ptr<Recorder*> m_spQueueImpl = std::make_shared<Recorder*>();

        explicit Queue(Device<Step> /*dev*/)
        {
        }

        static auto device() -> Device<Step>
        {
            return {};
        }

        void runHostTask(Work work) const
            requires(Step >= 2)
        {
            *m_spQueueImpl != nullptr ? (*m_spQueueImpl)->steps.push_back(std::move(work)) : work();
        }

        void wait(auto const&... /*event*/) const
        {
            alpaka::detail::requireNotRecording(*this, "a wait");
        }

        static auto isIdle() -> bool
        {
            return true;
        }

        void copy(auto target, auto source, auto owner) const
            requires(Step >= 3)
        {
            runHostTask([target, source, owner] { (void)owner, alpaka::detail::copyOnHost(target, source); });
        }

        void fill(auto target, auto value, auto owner) const
        {
            runHostTask([target, value, owner] { (void)owner, alpaka::detail::fillOnHost(target, value); });
        }

        [[nodiscard]] auto allocate(std::size_t bytes, std::size_t alignment) const -> std::shared_ptr<void>
        {
            auto memory = device().allocate(bytes, alignment);
            runHostTask([memory] {});
            return memory;
        }

        void retain(auto owner) const
            requires(Step >= 6)
        {
            runHostTask([owner] { (void)owner; });
        }

        static auto isRunningCaller() -> bool
        {
            return false;
        }

        [[nodiscard]] auto recorder() const -> Recorder* requires(Step >= 7) { return *m_spQueueImpl; }
    };

    struct Graph
    {
        std::vector<Work> steps;

        static auto record(auto const& queue, auto& function) -> Graph
        {
            Recorder recorder;
            auto const stop
                = [&, outer = std::exchange(*queue.m_spQueueImpl, &recorder)](void*) { *queue.m_spQueueImpl = outer; };
            std::unique_ptr<void, decltype(stop)> const recording(&recorder, stop);
            function();
            return {recorder.steps};
        }

        void enqueueOn(auto const& queue) const
        {
            for(auto const& step : steps)
                queue.runHostTask(step);
        }
    };

    //! Two more back-ends, whose traits differ from the others'.
    inline constexpr int paged = 8, fourWide = 9;

    struct Scratchpad;

    //! Its kernels cannot declare shared variables.
    struct Block : alpaka::detail::OneThread::Block
    {
        void sharedVar() const = delete;
    };

    template<int Step>
    struct Backend
    {
        using Device = fresh::Device<Step>;
        template<typename TDim, typename TIdx>
        using Acc = alpaka::detail::AccBase<Tag<Step>, TDim, TIdx, Block>;
        static constexpr bool threadsTakeTurns = true;
        static constexpr bool blocksTakeTurns = true;
        static constexpr std::size_t maxBlockThreads = 1;
        static constexpr bool hasOnlyDynamicShared = true;

        static void launchIndices(auto const& queue, auto const& job, auto& /*launch*/, auto captured)
            requires(Step >= 4)
        {
            queue.runHostTask(
                [job, captured]
                {
                    (void)captured;
                    for(std::size_t at = 0; at != job.count(); ++at)
                        job.run(job.indexAt(alpaka::detail::unflatten(at, job.extents)), {});
                });
        }

        static auto limits(Device /*dev*/) -> alpaka::detail::Limits
        {
            return {.sharedBytes = 1024};
        }

        template<typename TJob>
        static auto attributes(Device /*dev*/) -> alpaka::KernelFunctionAttributes
        {
            alpaka::KernelFunctionAttributes result;
            result.maxThreadsPerBlock = 1;
            result.maxDynamicSharedSizeBytes = 1024;
            return result;
        }

        template<typename TJob>
        static void launchGrid(auto const& queue, TJob const& job, auto& launch, auto captured)
            requires(Step >= 5)
        {
            queue.runHostTask(
                [job, captured, sharedBytes = launch.shared.bytes]
                {
                    (void)captured;
                    alpaka::detail::BlockMemory memory(sharedBytes);
                    alpaka::ThreadResources resources;
                    resources.shared = memory.dynamicArea();
                    auto place = job.origin();
                    for(std::size_t at = 0; at != alpaka::detail::countOf(place.gridBlocks); ++at)
                    {
                        place.block = alpaka::detail::unflatten(at, place.gridBlocks);
                        alpaka::detail::OneThread::BlockState state;
                        job.run(typename TJob::Acc(place, Block{{{&memory}, &state}}), resources);
                    }
                });
        }

        static auto slotCount(Device /*dev*/) -> std::size_t
        {
            return 1;
        }
    };
} // namespace fresh

namespace alpaka::trait
{
    template<int Step>
    struct Backend<fresh::Tag<Step>> : fresh::Backend<Step>
    {
    };

    template<int Step>
    struct MemorySpace<fresh::Device<Step>> : std::type_identity<space::Global>
    {
    };

    template<int Step>
    struct Alignment<fresh::Device<Step>> : std::integral_constant<std::size_t, 64>
    {
    };

    template<>
    struct MemorySpace<fresh::Device<fresh::paged>> : std::type_identity<fresh::Scratchpad>
    {
    };

    template<>
    struct IsReachable<fresh::Scratchpad, space::Global> : std::true_type
    {
    };

    template<>
    struct Alignment<fresh::Device<fresh::paged>> : std::integral_constant<std::size_t, 4096>
    {
    };

    template<typename TExtents>
    struct StaticExtents<detail::Allocation<fresh::Device<fresh::paged>, TExtents>> : std::type_identity<TExtents>
    {
    };

    template<typename TIdx, std::size_t Height, std::size_t Width>
    struct StaticExtents<detail::Allocation<fresh::Device<fresh::fourWide>, Extents<TIdx, Height, Width>>>
        : std::type_identity<Extents<TIdx, dynamic, 4>>
    {
    };

    template<int Step, typename TKind>
    struct QueueType<fresh::Device<Step>, TKind> : std::type_identity<fresh::Queue<Step, TKind>>
    {
    };

    template<>
    struct GraphType<fresh::Device<7>> : std::type_identity<fresh::Graph>
    {
    };
} // namespace alpaka::trait

TEST_CASE("a new back-end passes the conformance test one step at a time")
{
    namespace contract = alpaka::contract;
    namespace steps = alpaka::test::conformance;
    using fresh::Tag;
    static_assert(!contract::HasQueues<Tag<1>> && !contract::HasTransfers<Tag<2>> && !contract::HasForEach<Tag<3>>);
    static_assert(!contract::HasBlocks<Tag<4>> && !contract::HasAlgorithms<Tag<5>> && !contract::HasGraphs<Tag<6>>);
    steps::conforms<Tag<1>, 1>();
    steps::conforms<Tag<2>, 2>();
    steps::transfers<Tag<3>>();
    steps::indices<Tag<4>>();
    steps::blocks<Tag<5>>();
    steps::algorithms<Tag<6>>();
    steps::graphs<Tag<7>>();
}

TEST_CASE("a new back-end can copy and fill by the library's kernels")
{
    using namespace alpaka;
    using Raw = detail::RawOf<int>;
    auto const queue = makeQueue<fresh::Tag<5>>();
    auto const wide = makeBuf(queue, {1, 2, 3, 4, 5, 6});
    auto tall = allocBuf<int>(getDev(queue), Vec{3, 2});
    detail::copyElements<Raw, 2>(queue, detail::planCopy(access(tall), access(transpose(reshape(wide, Vec{2, 3})))));
    auto const lastRow = access(slice(tall, 2, whole));
    detail::fillElements<1>(queue, detail::planCopy(lastRow, lastRow), detail::bitCast<Raw>(9));
    CHECK(test::conformance::read(queue, tall) == std::vector{1, 4, 2, 5, 9, 9});
}

namespace fresh
{
    //! What the accessor of a new buffer claims, as a kernel sees it.
    struct Claims
    {
        std::type_index space = typeid(void);
        std::size_t alignment = 0;
        std::size_t height = 0;
        std::size_t width = 0;

        auto operator==(Claims const&) const -> bool = default;
    };

    template<int Step>
    auto claimsFor(auto const& extent) -> Claims
    {
        using namespace alpaka;
        Claims seen;
        auto const look = [result = &seen]<typename T>(auto const& /*acc*/, int /*i*/, T accessor)
        {
            *result = {typeid(MemorySpace<T>*), alignmentOf<T>, staticExtent<T, 0>, staticExtent<T, 1>};
            CHECK(reinterpret_cast<std::uintptr_t>(accessor.data()) % alignmentOf<T> == 0);
        };
        auto buffer = allocBuf<int>(Device<Step>{}, extent);
        forEach<Tag<Step>>(makeQueue<Tag<Step>>(), 1, look, buffer);
        return seen;
    }
} // namespace fresh

TEST_CASE("each of a back-end's traits decides what its kernels' accessors claim")
{
    using namespace fresh;
    using alpaka::dynamic;
    alpaka::Extents<int, 3, 4> const fixed;
    auto const& global = typeid(alpaka::space::Global*);
    CHECK(claimsFor<4>(fixed) == Claims{global, 64, dynamic, dynamic});
    CHECK(claimsFor<paged>(fixed) == Claims{typeid(Scratchpad*), 4096, 3, 4});
    CHECK(claimsFor<fourWide>(alpaka::Vec{3, 4}) == Claims{global, 64, dynamic, 4});
    CHECK_THROWS_AS(claimsFor<fourWide>(alpaka::Vec{3, 5}), alpaka::Error);
}
