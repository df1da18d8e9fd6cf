#pragma once

#include "alpaka/core/Integers.hpp"
#include "alpaka/target/Compiler.hpp"

namespace alpaka::detail
{
    //! One thread's stable merge of two sorted runs of a KeysAndValues, to another one from `at` on. It writes each
    //! item once, whatever the comparison answers.
    struct Merge
    {
        std::size_t at;
        std::size_t left;
        std::size_t leftEnd;
        std::size_t right = 0;
        std::size_t rightEnd = 0;

        //! Writes one run after the other.
        template<typename TArrays>
        ALPAKA_FN_HOT void copy(TArrays to, TArrays from) const
        {
            auto next = at;
            for(auto i = left; i != leftEnd; ++i)
                to.assign(next++, from, i);
            for(auto i = right; i != rightEnd; ++i)
                to.assign(next++, from, i);
        }

        //! A step waits for the one before it, so a CPU works on both ends of two halves at once.
        template<typename TArrays, typename TLess>
        ALPAKA_FN_HOT void run(TArrays to, TArrays from, TLess const& less) const
        {
            if constexpr(optimizer != Optimizer::gpu)
                if(safeSteps() >= 32)
                    return runInHalves(to, from, less);
            finish(to, from, less);
        }

        //! A binary search for the merge path: where the items for the output from `place` on begin in the left run.
        template<typename TArrays, typename TLess>
        [[nodiscard]] ALPAKA_FN_HOT auto splitAt(std::size_t place, TArrays from, TLess const& less) const
            -> std::size_t
        {
            auto const before = place - at;
            auto least = left + before - smaller(before, rightEnd - right);
            for(auto most = smaller(left + before, leftEnd); least != most;)
                if(auto const probe = least + (most - least) / 2;
                   less(from.keys[right + before - (probe - left) - 1], from.keys[probe]))
                    most = probe;
                else
                    least = probe + 1;
            return least;
        }

    private:
        [[nodiscard]] ALPAKA_FN_HOT auto count() const -> std::size_t
        {
            return leftEnd - left + rightEnd - right;
        }

        //! How many steps can read neither run beyond its bounds.
        [[nodiscard]] ALPAKA_FN_HOT auto safeSteps() const -> std::size_t
        {
            return smaller(leftEnd - left, rightEnd - right);
        }

        //! Whether both ends have taken one item, as only a comparison that contradicts itself can make them.
        [[nodiscard]] ALPAKA_FN_HOT auto hasCrossed() const -> bool
        {
            return left > leftEnd || right > rightEnd;
        }

        //! Writes the least item, and the greatest to `back`.
        template<typename TArrays, typename TLess>
        ALPAKA_FN_HOT void step(TArrays to, TArrays from, std::size_t back, TLess const& less)
        {
            auto const takesRight = asNumber(less(from.keys[right], from.keys[left]));
            to.assign(at++, from, chosen(takesRight, right, left));
            right += takesRight;
            left += 1 - takesRight;
            auto const takesLeft = asNumber(less(from.keys[rightEnd - 1], from.keys[leftEnd - 1]));
            to.assign(back, from, chosen(takesLeft, leftEnd, rightEnd) - 1);
            leftEnd -= takesLeft;
            rightEnd -= 1 - takesLeft;
        }

        //! Hides from clang that the number is 0 or 1. It would turn the arithmetic on that back into branches.
        ALPAKA_FN_HOT static auto asNumber(bool answer) -> std::size_t
        {
            return detail::inScalarRegister(static_cast<std::size_t>(answer));
        }

        //! Without a branch, which could not be predicted.
        ALPAKA_FN_HOT static auto chosen(std::size_t oneOrZero, std::size_t ifOne, std::size_t ifZero) -> std::size_t
        {
            return ifZero ^ ((0 - oneOrZero) & (ifOne ^ ifZero));
        }

        template<typename TArrays, typename TLess>
        ALPAKA_FN_HOT void finish(TArrays to, TArrays from, TLess const& less) const
        {
            auto rest = *this;
            while(auto const steps = rest.safeSteps())
            {
                auto moved = rest;
                for(auto back = rest.at + rest.count(), stop = back - steps; back != stop;)
                    moved.step(to, from, --back, less);
                if(moved.hasCrossed())
                    break;
                rest = moved;
            }
            rest.copy(to, from);
        }

        template<typename TArrays, typename TLess>
        [[gnu::noinline, gnu::flatten]] ALPAKA_FN_HOST_ACC void runInHalves(TArrays to, TArrays from, TLess const& less)
            const
        {
            auto const half = count() / 2, split = splitAt(at + half, from, less),
                       middle = right + half - (split - left);
            Merge lower{at, left, split, right, middle}, upper{at + half, split, leftEnd, middle, rightEnd};
            while(auto const steps = smaller(lower.safeSteps(), upper.safeSteps()))
            {
                auto one = lower, other = upper;
                auto const apart = upper.at + upper.count() - (lower.at + lower.count());
                for(auto back = lower.at + lower.count(), stop = back - steps; back != stop;)
                {
                    one.step(to, from, --back, less);
                    other.step(to, from, back + apart, less);
                }
                if(one.hasCrossed() || other.hasCrossed())
                    break;
                lower = one;
                upper = other;
            }
            lower.finish(to, from, less);
            upper.finish(to, from, less);
        }
    };
} // namespace alpaka::detail
