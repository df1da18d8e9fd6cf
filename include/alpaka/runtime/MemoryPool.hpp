#pragma once

// Released memory that queues and communicators use again: scratch, temporaries, `allocAsyncBuf` and messages.

#include "alpaka/model/HostDevice.hpp"
#include "alpaka/runtime/TaskLine.hpp"

namespace alpaka::detail
{
    //! Identifies one queue or communicator in the pool. A block is reused only by the account that released it.
    struct PoolAccount
    {
        bool isClosed = false;
    };

    //! Blocks of one account are interchangeable only if their kinds are equal.
    struct BlockKind
    {
        void const* source = nullptr;
        int device = 0;
        //! Freeing such a block calls a GPU's runtime and may block, so a release by another account never evicts it.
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
        std::size_t bytes;
        BlockKind kind;
        std::shared_ptr<PoolAccount> account;
        PoolBlock* next = nullptr;
    };

    //! Frees blocks that were removed from the pool. Declare it before the lock, since their deleters may use the pool.
    struct DroppedBlocks
    {
        DroppedBlocks() = default;
        DroppedBlocks(DroppedBlocks const&) = delete;
        auto operator=(DroppedBlocks const&) -> DroppedBlocks& = delete;

        ~DroppedBlocks()
        {
            while(first != nullptr)
                delete std::exchange(first, first->next);
        }

        PoolBlock* first = nullptr;
    };

    //! The idle blocks of the whole process, the latest first.
    class ALPAKA_PROCESS_WIDE MemoryPool
    {
    public:
        static auto instance() -> MemoryPool&
        {
            return detail::processWide<MemoryPool>();
        }

        //! Removes and returns the account's smallest idle block that fits. If none does, it frees the slightly smaller
        //! blocks that a new one would replace, sets `hasOutgrown` if there are any, and returns null. If `account` is
        //! null, it first calls `open` to create it.
        template<typename TOpen>
        auto take(
            std::shared_ptr<PoolAccount> const& account,
            TOpen const& open,
            BlockKind const& kind,
            std::size_t bytes,
            std::size_t alignment,
            bool& hasOutgrown) -> PoolBlock*
        {
            DroppedBlocks dropped;
            std::lock_guard const lock(mutex());
            if(!account)
            {
                open();
                detail::services().makeRoom = [] { instance().dropAll(); };
            }
            auto const isOwn = [&](PoolBlock const& block) { return block.account == account && block.kind == kind; };
            PoolBlock** best = nullptr;
            for(auto** at = &m_first; *at != nullptr && (best == nullptr || (*best)->bytes != bytes); at = &(*at)->next)
                if(auto const& block = **at; isOwn(block) && block.bytes >= bytes && block.bytes / spread <= bytes
                   && detail::addressOf(block.memory.get()) % alignment == 0
                   && (best == nullptr || block.bytes < (*best)->bytes))
                    best = at;
            if(best != nullptr)
                return unlink(best);
            auto const before = m_idleBytes;
            dropIf(
                dropped,
                [&](PoolBlock const& block)
                { return isOwn(block) && block.bytes < bytes && block.bytes >= bytes / spread; });
            hasOutgrown = before != m_idleBytes;
            return nullptr;
        }

        //! Takes ownership of the block, and evicts the oldest blocks if the pool is then over its limits.
        void put(PoolBlock* block) noexcept
        {
            DroppedBlocks dropped;
            std::lock_guard const lock(mutex());
            if(block->account->isClosed || block->bytes > m_limitBytes)
            {
                dropped.first = block;
                return;
            }
            block->next = std::exchange(m_first, block);
            m_idleBytes += block->bytes;
            ++m_count;
            shrink(dropped, block->account.get());
        }

        //! Drops the account's blocks, now and whenever one comes back.
        static void close(PoolAccount& account) noexcept
        {
            DroppedBlocks dropped;
            std::lock_guard const lock(mutex());
            account.isClosed = true;
            instance().dropIf(dropped, [&](PoolBlock const& block) { return block.account.get() == &account; });
        }

        void setLimit(std::size_t bytes)
        {
            Dependent const* dependent = nullptr;
            {
                DroppedBlocks dropped;
                std::lock_guard const lock(mutex());
                m_limitBytes = bytes;
                shrink(dropped, nullptr);
                dependent = m_dependents;
            }
            for(; dependent != nullptr; dependent = dependent->next)
                dependent->follow(dependent->pool);
        }

        //! From now on `follow(pool)` runs after each change of the limit.
        void addDependent(void* pool, void (*follow)(void*))
        {
            std::lock_guard const lock(mutex());
            m_dependents = new Dependent{pool, follow, m_dependents};
        }

        [[nodiscard]] auto limit() const -> std::size_t
        {
            std::lock_guard const lock(mutex());
            return m_limitBytes;
        }

        [[nodiscard]] auto idleBytes() const -> std::size_t
        {
            std::lock_guard const lock(mutex());
            return m_idleBytes;
        }

    private:
        //! A GPU runtime's pool, which keeps to the same limit.
        struct Dependent
        {
            void* pool;
            void (*follow)(void*);
            Dependent const* next;
        };

        //! A block serves requests down to this fraction of its size.
        static constexpr std::size_t spread = 4;
        //! Keeps the search short.
        static constexpr std::size_t mostBlocks = 256;

        static auto mutex() -> std::mutex&
        {
            return instance().m_mutex;
        }

        auto unlink(PoolBlock** at) -> PoolBlock*
        {
            auto* const block = std::exchange(*at, (*at)->next);
            block->next = nullptr;
            m_idleBytes -= block->bytes;
            --m_count;
            return block;
        }

        void drop(DroppedBlocks& dropped, PoolBlock** at)
        {
            auto* const block = unlink(at);
            block->next = std::exchange(dropped.first, block);
        }

        template<typename TCondition>
        void dropIf(DroppedBlocks& dropped, TCondition const& condition)
        {
            for(auto** at = &m_first; *at != nullptr;)
                if(condition(**at))
                    drop(dropped, at);
                else
                    at = &(*at)->next;
        }

        void dropAll()
        {
            DroppedBlocks dropped;
            std::lock_guard const lock(mutex());
            while(m_first != nullptr)
                drop(dropped, &m_first);
        }

        //! Evicts the oldest blocks until the limits hold. `cause` is the account that has just put a block: the
        //! `ofRuntime` blocks of other accounts are spared, unless it is null.
        void shrink(DroppedBlocks& dropped, PoolAccount const* cause)
        {
            while(m_first != nullptr && (m_idleBytes > m_limitBytes || m_count > mostBlocks))
            {
                auto** oldest = &m_first;
                for(auto** at = &m_first; *at != nullptr; at = &(*at)->next)
                    if(cause == nullptr || !(*at)->kind.ofRuntime || (*at)->account.get() == cause)
                        oldest = at;
                drop(dropped, oldest);
            }
        }

        ForkSafeMutex m_mutex;
        Dependent const* m_dependents = nullptr;
        PoolBlock* m_first = nullptr;
        std::size_t m_count = 0;
        std::size_t m_idleBytes = 0;
        std::size_t m_limitBytes = std::size_t{1} << 30U;
    };

    //! Exclusive use of a block. The destructor returns the block to the pool.
    class PoolLease
    {
    public:
        PoolLease() = default;

        explicit PoolLease(PoolBlock* block) : m_block(block)
        {
        }

        //! A lease that only shares ownership of `memory`, which never enters the pool.
        static auto outsidePool(std::shared_ptr<void> memory) -> PoolLease
        {
            return PoolLease(new PoolBlock{std::move(memory), 0, {}, nullptr});
        }

        PoolLease(PoolLease&& other) noexcept : m_block(std::exchange(other.m_block, nullptr))
        {
        }

        auto operator=(PoolLease&& other) noexcept -> PoolLease&
        {
            std::swap(m_block, other.m_block);
            return *this;
        }

        ~PoolLease()
        {
            if(m_block != nullptr && m_block->account)
                MemoryPool::instance().put(m_block);
            else
                delete m_block;
        }

        [[nodiscard]] auto get() const -> void*
        {
            return m_block == nullptr ? nullptr : m_block->memory.get();
        }

    private:
        PoolBlock* m_block = nullptr;
    };

    //! The pool account of a queue or communicator. The destructor frees the account's idle blocks.
    class PoolClient
    {
    public:
        PoolClient() = default;
        PoolClient(PoolClient const&) = delete;
        auto operator=(PoolClient const&) -> PoolClient& = delete;

        [[gnu::cold]] ALPAKA_FN_OUTLINED ~PoolClient()
        {
            if(m_close != nullptr)
                m_close(*m_account);
        }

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
            bool hasOutgrown = false;
            auto const open = [this]
            {
                m_account = std::make_shared<PoolAccount>();
                m_close = &MemoryPool::close;
            };
            if(auto* const idle = MemoryPool::instance().take(m_account, open, kind, bytes, alignment, hasOutgrown))
                return PoolLease(idle);
            auto const fresh
                = [&](std::size_t size) { return PoolLease(new PoolBlock{allocate(size), size, kind, m_account}); };
            if(hasOutgrown)
                try
                {
                    return fresh(detail::saturatingSum(bytes, headroom.value_or(bytes / 8)));
                }
                catch(Error const&) // NOLINT(bugprone-empty-catch): the exact size may still fit.
                {
                }
            return fresh(bytes);
        }

    private:
        std::shared_ptr<PoolAccount> m_account;
        //! A pointer, so that programs that borrow nothing never compile the pool.
        void (*m_close)(PoolAccount&) = nullptr;
    };
} // namespace alpaka::detail

namespace alpaka
{
    //! Sets the most bytes of released memory that the process keeps for reuse, and frees what is above it.
    inline void setPoolLimitBytes(std::size_t bytes)
    {
        detail::MemoryPool::instance().setLimit(bytes);
    }

    [[nodiscard]] inline auto getPoolLimitBytes() -> std::size_t
    {
        return detail::MemoryPool::instance().limit();
    }

    //! The released memory that the process keeps now.
    [[nodiscard]] inline auto getPoolIdleBytes() -> std::size_t
    {
        return detail::MemoryPool::instance().idleBytes();
    }
} // namespace alpaka
