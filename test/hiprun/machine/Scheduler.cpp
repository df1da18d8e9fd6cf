// Runs the blocks of a launch one after the other, with a fiber for each lane.

#include "machine/Execution.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <span>

namespace hiprun
{
    namespace
    {
        using boost::context::fiber;

        constexpr U32 finishedSite = ~0U;

        //! Lends a lane's stack to its fiber.
        struct LentStack
        {
            char* lowest;

            [[nodiscard]] auto allocate() const -> boost::context::stack_context
            {
                return {.size = stackBytes, .sp = lowest + stackBytes};
            }

            void deallocate(boost::context::stack_context& /*stack*/) const
            {
            }
        };

        struct Scheduler
        {
            Scheduler()
            {
                constexpr std::size_t guardBytes = 1 << 16;
                // The tops are staggered, or they would all compete for the same lines of the cache.
                constexpr std::size_t staggerBytes = 256;
                constexpr std::size_t slotBytes = guardBytes + stackBytes + 3 * 4096;
                int const flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
                void* const memory = mmap(nullptr, lanes.size() * slotBytes, PROT_READ | PROT_WRITE, flags, -1, 0);
                if(memory == MAP_FAILED)
                    refuse("there is no memory for the lanes' stacks");
                for(std::size_t i = 0; i != lanes.size(); ++i)
                {
                    char* const slot = static_cast<char*>(memory) + i * slotBytes;
                    mprotect(slot, guardBytes, PROT_NONE);
                    lanes[i].stack = slot + guardBytes + i % 16 * staggerBytes;
                }
            }

            std::mutex oneLaunch;
            std::vector<Lane> lanes = std::vector<Lane>(maxBlockThreads);
            std::vector<Region> regions;
            //! Where a lane goes on when it meets or ends.
            fiber home;
            alignas(256) char arguments[maxArgumentBytes]{};
        };

        template<typename TBody>
        auto makeFiber(char* stack, TBody body) -> fiber
        {
            return fiber(
                std::allocator_arg,
                LentStack{stack},
                [body](fiber&& caller)
                {
                    auto& home = lasting<Scheduler>().home;
                    home = std::move(caller);
                    body();
                    return std::move(home);
                });
        }

        void runKernel()
        {
            now.launch->kernel->entry(lasting<Scheduler>().arguments);
            now.lane->site = finishedSite;
        }

        //! Calls `visit(i)` for each `i` below `count`, in the order of HIPRUN_REVERSE.
        void inTurn(std::size_t count, auto const& visit)
        {
            bool const reverse = settings().reverse;
            for(std::size_t i = 0; i != count; ++i)
                visit(reverse ? count - 1 - i : i);
        }

        enum class WaveState
        {
            running,
            atBarrier,
            finished
        };

        //! Lets the lanes at the wave's lowest site run to their next meetings.
        auto step(std::span<Lane> wave, bool passesBarrier) -> WaveState
        {
            now.lane = &*std::ranges::min_element(wave, {}, &Lane::site);
            U32 const site = now.lane->site;
            if(site == finishedSite)
                return WaveState::finished;
            if(now.lane->isAtBarrier && !passesBarrier)
            {
                if(std::ranges::any_of(wave, [=](Lane const& lane) { return lane.isAtBarrier && lane.site != site; }))
                    fault("the lanes of a wave wait at different barriers");
                return WaveState::atBarrier;
            }

            now.exec = 0;
            for(auto const& lane : wave)
                if(lane.site == site)
                {
                    now.exec |= U64{1} << lane.inWave;
                    now.offers[lane.inWave] = lane.offered;
                }
            inTurn(
                wave.size(),
                [&](std::size_t i)
                {
                    if((now.exec >> i & 1) == 0)
                        return;
                    now.lane = &wave[i];
                    wave[i].isAtBarrier = false;
                    wave[i].fiber = std::move(wave[i].fiber).resume();
                });
            return WaveState::running;
        }

        //! A wave runs far ahead of the others, which exposes missing barriers, but not for ever, as it may spin.
        void runWaves(std::span<Lane> lanes)
        {
            constexpr int stepsInTurn = 1000;
            for(auto& lane : lanes)
            {
                lane.site = 0;
                lane.fiber = makeFiber(lane.stack, runKernel);
            }

            std::size_t const width = settings().waveSize;
            std::size_t const waves = (lanes.size() + width - 1) / width;
            std::int64_t meetings = 0;
            for(bool passesBarrier = false;;)
            {
                std::size_t running = 0;
                std::size_t finished = 0;
                inTurn(
                    waves,
                    [&](std::size_t i)
                    {
                        auto const wave = lanes.subspan(i * width, std::min(width, lanes.size() - i * width));
                        auto state = WaveState::running;
                        for(int steps = 0; steps != stepsInTurn && state == WaveState::running; ++steps, ++meetings)
                            state = step(wave, passesBarrier && steps == 0);
                        running += state == WaveState::running ? 1 : 0;
                        finished += state == WaveState::finished ? 1 : 0;
                    });
                if(finished == waves)
                    return;
                if(meetings > settings().maxMeetings)
                    fault("the block seems to hang, after more than HIPRUN_MAX_MEETINGS meetings");
                passesBarrier = running == 0;
            }
        }

        //! Lanes that never meet run to their ends one by one, so one fiber serves them all.
        void runAlone(std::span<Lane> lanes)
        {
            auto const runEach = [lanes]
            {
                Lane current{.stack = lanes.front().stack};
                now.lane = &current;
                inTurn(
                    lanes.size(),
                    [&](std::size_t i)
                    {
                        current.inWave = lanes[i].inWave;
                        current.id = lanes[i].id;
                        runKernel();
                    });
            };
            makeFiber(lanes.front().stack, runEach).resume();
        }

        void runBlock(std::span<Lane> lanes)
        {
            for(auto const& region : *now.regions)
                if(region.space == Space::shared)
                    std::memset(region.first, static_cast<unsigned char>(garbage), region.bytes);
            if(now.launch->kernel->hasMeetings != 0)
                runWaves(lanes);
            else
                runAlone(lanes);
        }

        auto numberLanes(std::span<Lane> all, Index3 threads) -> std::span<Lane>
        {
            auto const [x, y, z] = threads;
            for(unsigned i = 0; i != x * y * z; ++i)
            {
                all[i].inWave = i % settings().waveSize;
                all[i].id = {i % x, i / x % y, i / x / y};
            }
            return all.first(std::size_t{x} * y * z);
        }

        void prepare(Scheduler& scheduler, Launch const& launch)
        {
            now.launch = &launch;
            std::ranges::copy(launch.arguments, scheduler.arguments);
            for(std::size_t axis = 0; axis != 3; ++axis)
            {
                now.dispatch.blockThreads[axis] = static_cast<std::uint16_t>(launch.threads[axis]);
                now.dispatch.gridThreads[axis] = launch.threads[axis] * launch.blocks[axis];
            }
            now.dispatch.sharedBytes = static_cast<U32>(launch.kernel->sharedBytes + launch.dynamicSharedBytes);

            scheduler.regions
                = {{scheduler.arguments, launch.arguments.size(), Space::arguments, launch.device, false},
                   {reinterpret_cast<char*>(&now.dispatch), sizeof(Dispatch), Space::arguments, launch.device, false},
                   {launch.kernel->dynamicShared, launch.dynamicSharedBytes, Space::shared, launch.device}};
            for(auto const& variable : launch.kernel->shared)
                scheduler.regions.push_back({variable.first, variable.bytes, Space::shared, launch.device});
            now.regions = &scheduler.regions;
        }
    } // namespace

    void meet(U32 site, U32 offered, bool isBarrier)
    {
        now.lane->site = site;
        now.lane->offered = offered;
        now.lane->isAtBarrier = isBarrier;
        auto& home = lasting<Scheduler>().home;
        home = std::move(home).resume();
    }

    void run(Launch const& launch)
    {
        auto& scheduler = lasting<Scheduler>();
        std::scoped_lock const lock(scheduler.oneLaunch);
        prepare(scheduler, launch);
        auto const lanes = numberLanes(scheduler.lanes, launch.threads);
        auto& [x, y, z] = now.block;
        for(z = 0; z != launch.blocks[2]; ++z)
            for(y = 0; y != launch.blocks[1]; ++y)
                for(x = 0; x != launch.blocks[0]; ++x)
                    runBlock(lanes);
    }
} // namespace hiprun
