#pragma once

// What keeps memory alive, and tells whether a view of it still describes it.

#include "alpaka/core/Error.hpp"

#include <atomic>
#include <memory>

namespace alpaka::detail
{
    //! `std::make_shared` takes three times as long to compile, and every program pays for those that are in no
    //! template.
    template<typename T, typename... TArgs>
    auto makeShared(TArgs&&... args) -> std::shared_ptr<T>
    {
        return std::shared_ptr<T>(new T(std::forward<TArgs>(args)...)); // NOLINT(modernize-make-shared)
    }

    //! Counts the changes to some memory that make its earlier views wrong.
    struct Revision
    {
        //! The error for such a view.
        char const* refusal;
        std::atomic<std::size_t> number{0};

        explicit Revision(char const* text) : refusal(text)
        {
        }
    };

    //! The revision at which a view was taken. It is empty for memory that never changes in that way.
    struct RevisionStamp
    {
        std::shared_ptr<Revision const> revision;
        std::size_t number = 0;

        ALPAKA_FN_INLINE void requireCurrent() const
        {
            if(revision && revision->number.load(std::memory_order_relaxed) != number)
                fail(revision->refusal);
        }
    };

    //! A shared_ptr whose destructor is not inlined. A launch moves it many times, and inlining would slow compiling
    //! down.
    struct Owner : std::shared_ptr<void const>
    {
        using std::shared_ptr<void const>::shared_ptr;

        RevisionStamp stamp{};

        Owner() = default;
        Owner(Owner const&) = default;
        Owner(Owner&&) = default;
        auto operator=(Owner const&) -> Owner& = default;
        auto operator=(Owner&&) -> Owner& = default;
        ALPAKA_FN_OUTLINED ~Owner() = default;

        Owner(std::shared_ptr<void const> other) : std::shared_ptr<void const>(std::move(other))
        {
        }
    };

    //! What a view remembers of its buffer, if it has one.
    struct WeakOwner : std::weak_ptr<void const>
    {
        using std::weak_ptr<void const>::weak_ptr;

        RevisionStamp stamp{};

        WeakOwner() = default;

        WeakOwner(std::weak_ptr<void const> other) : std::weak_ptr<void const>(std::move(other))
        {
        }

        WeakOwner(Owner const& owner) : std::weak_ptr<void const>(owner), stamp(owner.stamp)
        {
        }

        [[nodiscard]] auto isSet() const -> bool
        {
            return std::weak_ptr<void const>{}.owner_before(*this);
        }

        //! Throws if the buffer is gone, or has changed since the view was taken.
        ALPAKA_FN_INLINE void requireCurrent() const
        {
            stamp.requireCurrent();
            if(isSet() && expired())
                fail("the buffer behind this view has been freed: only queued work keeps a view's buffer alive");
        }
    };

    //! Throws as `WeakOwner::requireCurrent` does.
    inline auto lockOwner(WeakOwner const& weak) -> Owner
    {
        Owner owner = weak.lock();
        weak.requireCurrent();
        owner.stamp = weak.stamp;
        return owner;
    }
} // namespace alpaka::detail
