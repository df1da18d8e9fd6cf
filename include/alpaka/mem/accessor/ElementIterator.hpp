#pragma once

#include "alpaka/model/View.hpp"

#include <compare>
#include <vector> // The iterator tags: <iterator> would bring the streams.

namespace alpaka::detail
{
    //! Visits an accessor's elements in index order.
    template<typename TAccessor>
    class ElementIterator
    {
        using Index = Vec<Dim<TAccessor>, Idx<TAccessor>>;

    public:
        using iterator_category = std::random_access_iterator_tag;
        using difference_type = std::ptrdiff_t;
        using value_type = std::remove_cv_t<Elem<TAccessor>>;
        using reference = decltype(std::declval<TAccessor const&>()[Index{}]);
        using pointer = void;

        ElementIterator() = default;

        ALPAKA_FN_HOT ElementIterator(TAccessor const& accessor, std::size_t position) : m_accessor(accessor)
        {
            *this += static_cast<difference_type>(position);
        }

        ALPAKA_FN_HOT auto operator*() const -> reference
        {
            return m_accessor[m_index];
        }

        ALPAKA_FN_HOT auto operator->() const
            requires std::is_reference_v<reference>
        {
            return &**this;
        }

        ALPAKA_FN_HOT auto operator[](difference_type steps) const -> reference
        {
            return *(*this + steps);
        }

        ALPAKA_FN_HOT auto operator++() -> ElementIterator&
        {
            ++m_position;
            detail::stepIndex(m_index, alpaka::getExtents(m_accessor));
            return *this;
        }

        ALPAKA_FN_HOT auto operator+=(difference_type steps) -> ElementIterator&
        {
            m_position += steps;
            // An empty accessor has only position 0, for which `unflatten` would divide by zero.
            m_index = m_position == 0 ? Index{} : unflatten(m_position, alpaka::getExtents(m_accessor));
            return *this;
        }

        ALPAKA_FN_HOT auto operator-=(difference_type steps) -> ElementIterator&
        {
            return *this += -steps;
        }

        ALPAKA_FN_HOT auto operator--() -> ElementIterator&
        {
            return *this -= 1;
        }

        ALPAKA_FN_HOT auto operator++(int) -> ElementIterator
        {
            auto const before = *this;
            ++*this;
            return before;
        }

        ALPAKA_FN_HOT auto operator--(int) -> ElementIterator
        {
            return --*this + 1;
        }

        ALPAKA_FN_HOT friend auto operator+(ElementIterator at, difference_type steps) -> ElementIterator
        {
            return at += steps;
        }

        ALPAKA_FN_HOT friend auto operator+(difference_type steps, ElementIterator at) -> ElementIterator
        {
            return at += steps;
        }

        ALPAKA_FN_HOT friend auto operator-(ElementIterator at, difference_type steps) -> ElementIterator
        {
            return at -= steps;
        }

        ALPAKA_FN_HOT friend auto operator-(ElementIterator const& a, ElementIterator const& b) -> difference_type
        {
            return a.m_position - b.m_position;
        }

        ALPAKA_FN_HOT friend auto operator==(ElementIterator const& a, ElementIterator const& b) -> bool
        {
            return a.m_position == b.m_position;
        }

        ALPAKA_FN_HOT friend auto operator<=>(ElementIterator const& a, ElementIterator const& b)
            -> std::strong_ordering
        {
            return a.m_position <=> b.m_position;
        }

    private:
        TAccessor m_accessor;
        Index m_index;
        difference_type m_position = 0;
    };
} // namespace alpaka::detail
