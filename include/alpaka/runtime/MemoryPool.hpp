#pragma once

// Released memory that queues and communicators use again: scratch, temporaries, `allocAsyncBuf` and messages.

#include "alpaka/model/HostDevice.hpp"
#include "alpaka/model/Owner.hpp"
#include "alpaka/target/Forks.hpp"

#include <list>
#include <optional>

namespace alpaka::detail
{
    //! Blocks of one client are interchangeable only if their kinds are equal.
    struct BlockKind
    {
        void const* source = nullptr;
        int device = 0;
        //! Freeing such a block calls a GPU's runtime and may block, so a release by another client never evicts it.
        bool ofRuntime = false;

        friend auto operator==(BlockKind const&, BlockKind const&) -> bool = default;
    };

    //! Its address names `T` as a `BlockKind::source`.
    template<typename T>
    inline char blockSource = 0;

    struct PoolBlock
    {
        //! Its deleter lets queued work finish with it first.
        std::shared_ptr<void> memory;
        std::size_t bytes = 0;
        BlockKind kind{};
        //! Only this client reuses the block. Once it has expired, the block is freed.
        std::weak_ptr<void> client{};

        [[nodiscard]] auto belongsTo(std::weak_ptr<void> const& other) const -> bool
        {
            return !client.owner_before(other) && !other.owner_before(client);
        }
    };

    //! Blocks move between such lists without needing memory. One that takes the pool's blocks to free them is declared
    //! before the lock, since their deleters may use the pool.
    using PoolBlocks = std::list<PoolBlock>;

    //! A pool of another runtime, which keeps to the same limit.
    class ALPAKA_PROCESS_WIDE LimitFollower
    {
    public:
        virtual void limit() noexcept = 0;
        LimitFollower* next = nullptr;

    protected:
        ~LimitFollower() = default;
    };

    //! The idle blocks of the whole process, the latest first.
    class ALPAKA_PROCESS_WIDE MemoryPool
    {
    public:
        static auto instance() -> MemoryPool&
        {
            return detail::processWide<MemoryPool>();
        }

        //! Removes and returns the client's smallest idle block that fits. If none does, it moves the slightly smaller
        //! blocks that a new one would replace to `outgrown`. A null `client` is made first.
        auto take(
            std::shared_ptr<void>& client,
            BlockKind const& kind,
            std::size_t bytes,
            std::size_t alignment,
            PoolBlocks& outgrown) -> PoolBlocks
        {
            std::shared_ptr<void> fresh;
            std::unique_lock lock(m_mutex);
            if(!client)
            {
                lock.unlock(); // A Client's destructor takes the lock.
                fresh = detail::makeShared<Client>();
                detail::services().makeRoom = [] { instance().freeIf([](PoolBlock const&) { return true; }); };
                lock.lock();
                client = client ? client : fresh;
            }
            auto const isOwn = [&, own = std::weak_ptr(client)](PoolBlock const& block)
            { return block.belongsTo(own) && block.kind == kind; };
            auto const none = m_idle.end();
            auto best = none;
            for(auto block = m_idle.begin(); block != none && (best == none || best->bytes != bytes); ++block)
                if(isOwn(*block) && block->bytes >= bytes && block->bytes / spread <= bytes
                   && detail::addressOf(block->memory.get()) % alignment == 0
                   && (best == none || block->bytes < best->bytes))
                    best = block;
            PoolBlocks taken;
            if(best != none)
                remove(best, taken);
            else
                removeIf(
                    [&](PoolBlock const& block)
                    { return isOwn(block) && block.bytes < bytes && block.bytes >= bytes / spread; },
                    outgrown);
            return taken;
        }

        //! Takes the one block if it can be reused, and evicts the oldest blocks if the pool is then over its limits.
        void put(PoolBlocks& block) noexcept
        {
            PoolBlocks evicted;
            std::lock_guard const lock(m_mutex);
            auto const client = block.front().client;
            if(client.expired() || block.front().bytes > m_limitBytes)
                return;
            m_idleBytes += block.front().bytes;
            m_idle.splice(m_idle.begin(), block);
            shrink([&](PoolBlock const& old) { return !old.kind.ofRuntime || old.belongsTo(client); }, evicted);
        }

        void setLimit(std::size_t bytes)
        {
            PoolBlocks evicted;
            std::unique_lock lock(m_mutex);
            auto* follower = m_followers;
            m_limitBytes = bytes;
            shrink([](PoolBlock const&) { return true; }, evicted);
            lock.unlock();
            evicted.clear();
            for(; follower != nullptr; follower = follower->next)
                follower->limit();
        }

        //! It must never be destroyed.
        void addFollower(LimitFollower& follower)
        {
            std::lock_guard const lock(m_mutex);
            follower.next = std::exchange(m_followers, &follower);
        }

        [[nodiscard]] auto limit() -> std::size_t
        {
            std::lock_guard const lock(m_mutex);
            return m_limitBytes;
        }

        [[nodiscard]] auto idleBytes() -> std::size_t
        {
            std::lock_guard const lock(m_mutex);
            return m_idleBytes;
        }

    private:
        struct Client
        {
            ~Client()
            {
                instance().freeIf([](PoolBlock const& block) { return block.client.expired(); });
            }
        };

        //! A block serves requests down to this fraction of its size.
        static constexpr std::size_t spread = 4;
        //! Keeps the search short.
        static constexpr std::size_t mostBlocks = 256;

        void remove(PoolBlocks::iterator block, PoolBlocks& removed)
        {
            m_idleBytes -= block->bytes;
            removed.splice(removed.end(), m_idle, block);
        }

        void removeIf(auto const& condition, PoolBlocks& removed)
        {
            for(auto next = m_idle.begin(); next != m_idle.end();)
                if(auto const block = next++; condition(*block))
                    remove(block, removed);
        }

        void freeIf(bool (*condition)(PoolBlock const&))
        {
            PoolBlocks removed;
            std::lock_guard const lock(m_mutex);
            removeIf(condition, removed);
        }

        //! Removes the oldest of the blocks that `mayGo` until the limits hold.
        void shrink(auto const& mayGo, PoolBlocks& removed)
        {
            for(auto after = m_idle.end();
                after != m_idle.begin() && (m_idleBytes > m_limitBytes || m_idle.size() > mostBlocks);)
                if(auto const block = std::prev(after); mayGo(*block))
                    remove(block, removed);
                else
                    after = block;
        }

        ForkSafeMutex m_mutex;
        PoolBlocks m_idle;
        LimitFollower* m_followers = nullptr;
        std::size_t m_idleBytes = 0;
        std::size_t m_limitBytes = std::size_t{1} << 30U;
    };

    //! Exclusive use of a block. The destructor returns the block to the pool.
    class PoolLease
    {
    public:
        PoolLease() = default;

        explicit PoolLease(PoolBlocks block) : m_block(std::move(block))
        {
        }

        explicit PoolLease(PoolBlock block)
        {
            m_block.push_back(std::move(block));
        }

        //! A lease that only shares ownership of `memory`, which never enters the pool.
        static auto outsidePool(std::shared_ptr<void> memory) -> PoolLease
        {
            return PoolLease(PoolBlock{std::move(memory)});
        }

        PoolLease(PoolLease&&) = default;

        auto operator=(PoolLease&& other) noexcept -> PoolLease&
        {
            m_block.swap(other.m_block);
            return *this;
        }

        ~PoolLease()
        {
            if(!m_block.empty() && !m_block.front().client.expired())
                MemoryPool::instance().put(m_block);
        }

        [[nodiscard]] auto get() const -> void*
        {
            return m_block.empty() ? nullptr : m_block.front().memory.get();
        }

    private:
        PoolBlocks m_block;
    };

    //! A queue's or communicator's use of the pool. The destructor frees its idle blocks.
    class PoolClient
    {
    public:
        //! Leases an idle block, or a new one from `allocate(bytes)`. What has grown once tends to grow again, so one
        //! that replaces a smaller block gets `headroom` more, by default an eighth.
        template<typename TAllocate>
        auto borrow(
            BlockKind const& kind,
            std::size_t bytes,
            std::size_t alignment,
            TAllocate const& allocate,
            std::optional<std::size_t> headroom = {}) -> PoolLease
        {
            PoolBlocks outgrown;
            if(auto idle = MemoryPool::instance().take(m_identity, kind, bytes, alignment, outgrown); !idle.empty())
                return PoolLease(std::move(idle));
            auto const wanted = outgrown.empty() ? bytes : detail::saturatingSum(bytes, headroom.value_or(bytes / 8));
            outgrown.clear();
            return detail::allocateUpTo(
                bytes,
                wanted,
                [&](std::size_t size) { return PoolLease(PoolBlock{allocate(size), size, kind, m_identity}); });
        }

    private:
        std::shared_ptr<void> m_identity;
    };
} // namespace alpaka::detail

namespace alpaka
{
    //! Sets the most bytes of released memory that the process keeps for reuse, and frees what is above that.
    //!
    //! One pool keeps released scratch, the algorithms' temporaries, the buffers of MPI messages, and on CPUs the
    //! memory of `allocAsyncBuf`. It holds at most 256 blocks, and frees the oldest first. Memory in use does not
    //! count. On a GPU, `allocAsyncBuf` uses the runtime's pool, which each wait for a queue cuts down to the same
    //! limit.
    //!
    //! A block serves only the queue or `Comm` that released it, and is freed with that. Scratch and temporaries are
    //! reused in queue order, so work that is queued far ahead needs no more than one call does. A block serves
    //! requests down to a quarter of its size. A request that has outgrown a block frees it, and takes an eighth more
    //! than it needs, or half more on a busy CPU queue.
    //!
    //! An allocation that finds no memory frees all that the pools keep, tries again, and then throws `Error`. It does
    //! not wait for queued work to release memory.
    inline void setPoolLimitBytes(std::size_t bytes)
    {
        detail::MemoryPool::instance().setLimit(bytes);
    }

    //! The limit of `setPoolLimitBytes`, which is 1 GiB at first.
    [[nodiscard]] inline auto getPoolLimitBytes() -> std::size_t
    {
        return detail::MemoryPool::instance().limit();
    }

    //! The bytes of released memory that the pool keeps. What a GPU runtime's own pool keeps is not counted.
    [[nodiscard]] inline auto getPoolIdleBytes() -> std::size_t
    {
        return detail::MemoryPool::instance().idleBytes();
    }
} // namespace alpaka
