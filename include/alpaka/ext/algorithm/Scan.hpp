#pragma once

// CUDA and HIP scan with CUB or rocPRIM. CPUs and the emulator scan in two passes, and so does a GPU, more slowly, for
// what its vendor's library cannot do:
// - types without a default constructor, and types above 256 bytes;
// - before CUDA 12.8, 2^31 elements or more;
// - on HIP, exclusive scans in place of about 2^32 elements or more.

#include "alpaka/ext/algorithm/Arrays.hpp"
#include "alpaka/ext/algorithm/Fold.hpp"

namespace alpaka::detail
{
    enum class ScanPass
    {
        first, //!< Scans part 0, and totals all others but the last.
        second //!< Scans all but part 0.
    };

    //! The kernel of all passes. There is one part more than there are threads, so that each pass keeps all of them
    //! busy. The scan is inclusive if `TInitial` is Nothing, and exclusive for an Initial.
    struct ScanPart
    {
        template<typename TAcc, typename T, typename TOut, typename TIn, typename TInitial, typename TCombine>
        ALPAKA_FN_HOT void operator()(
            TAcc const&,
            std::size_t thread,
            ScanPass pass,
            Parts const& parts,
            T* totals,
            TOut const& out,
            TIn const& in,
            [[maybe_unused]] TInitial const& initial,
            TCombine const& combine) const
        {
            constexpr bool inclusive = std::is_same_v<TInitial, Nothing>;
            auto const part = pass == ScanPass::second ? thread + 1 : thread;
            auto const first = parts.first(part);
            auto const last = parts.last(part);
            if(pass == ScanPass::first && part != 0)
                totals[part] = detail::foldInOrder<T>(in, first, last, combine);
            else if(part != 0)
                scan<inclusive>(detail::foldInOrder<T>(totals, 0, part, combine), out, in, first, last, combine);
            else if constexpr(inclusive)
            {
                auto const head = static_cast<T>(in[0]);
                out[0] = head;
                totals[0] = scan<true>(head, out, in, 1, last, combine);
            }
            else
                totals[0] = scan<false>(initial.value(), out, in, 0, last, combine);
        }

    private:
        //! Scans from `i` up to `last`, and returns the new carry. Numbers go four at a time, which leaves one
        //! operation in four on the dependency chain of `carry`.
        template<bool Inclusive, typename T, typename TOut, typename TIn, typename TCombine>
        ALPAKA_FN_HOT static auto scan(T carry, TOut out, TIn in, std::size_t i, std::size_t last, TCombine combine)
            -> T
        {
            if constexpr(std::is_arithmetic_v<T>)
                for(; last - i >= 4; i += 4)
                {
                    auto const one = static_cast<T>(in[i]);
                    T const two = combine(one, static_cast<T>(in[i + 1]));
                    T const three = combine(two, static_cast<T>(in[i + 2]));
                    T const four = combine(three, static_cast<T>(in[i + 3]));
                    T const next = combine(carry, four);
                    auto const at = Inclusive ? i : i + 1;
                    out[at] = combine(carry, one);
                    out[at + 1] = combine(carry, two);
                    out[at + 2] = combine(carry, three);
                    out[Inclusive ? i + 3 : i] = Inclusive ? next : carry;
                    carry = next;
                }
            for(; i != last; ++i)
            {
                T const next = combine(carry, static_cast<T>(in[i]));
                out[i] = Inclusive ? next : carry;
                carry = next;
            }
            return carry;
        }
    };

    template<>
    inline constexpr char const* operationNameOf<ScanPart> = "scan";

    //! Each part folds the totals of all before it, so that work grows with the square of their number.
    inline constexpr std::size_t mostScanThreads = 512;

    //! `out` and `in` are operands, or pointers if the vendor's library scans. Requires `count > 0`. `prepare()` is
    //! called once all temporary memory is allocated, and may queue work that writes `in`.
    template<typename TTag, bool Checked, typename T, typename TQueue, typename TInitial, typename TCombine>
    void scanArrays(
        TQueue const& queue,
        auto const& out,
        auto const& in,
        std::size_t count,
        TInitial const& initial,
        TCombine const& combine,
        auto const& prepare)
    {
        if constexpr(vendorTakes<TTag, T>)
        {
            using Library = Vendor<TagOf<TTag>>;
            if constexpr(std::is_same_v<TInitial, Nothing>)
            {
                if(Library::canScan(count, false))
                    return Library::scan(queue, prepare, out, in, count, combine);
            }
            else if(Library::canScan(count, out == in))
                return Library::scan(queue, prepare, out, in, count, combine, initial.value());
        }
        auto const threads = smaller(detail::threadsFor<TTag>(alpaka::getDev(queue), count), mostScanThreads);
        Parts const parts(count, threads == 1 ? 1 : threads + 1);
        Temporary<T> const totals(queue, parts.count);
        prepare();
        auto const run = [&](ScanPass pass, std::size_t busy)
        {
            alpaka::forEach<TTag, Checked>(
                queue,
                busy,
                ScanPart{},
                pass,
                parts,
                totals.data(),
                out,
                in,
                initial,
                combine);
        };
        run(ScanPass::first, larger<std::size_t>(parts.count - 1, 1));
        if(parts.count != 1)
            run(ScanPass::second, parts.count - 1);
    }

    template<typename TTag, bool Checked, typename TQueue, typename TOut, typename TIn, typename TInitial, typename TOp>
    void scanOperands(TQueue const& queue, TOut const& out, TIn const& in, TInitial const& init, TOp const& op)
    {
        using T = ValueIn<TOut>;
        // A sum of integers has the same low bits whether they are narrowed before or after it.
        static_assert(
            widens<ValueIn<TIn>, T>()
                || (std::is_integral_v<ValueIn<TIn>> && std::is_integral_v<T> && std::is_same_v<TOp, std::plus<>>),
            "A scan computes in the type of its output, which would narrow the input: give it the input's type or a "
            "wider one, or transform the input first.");
        auto const count = detail::lengthOf(out);
        detail::requireSameExtents("a scan", out, in);
        if(detail::overlapOf(out.owned.accessor, in.owned.accessor) > Overlap::exact)
            fail("the output of a scan of ", count, " elements overlaps the input without being that input");
        if(count == 0)
            return;
        auto const combine = detail::binaryOf<TTag, T>(op);
        CompoundStep const step(queue);
        QueuedInitial<TInitial> const start(queue, init);
        auto const& initial = start.initial;
        if constexpr(!vendorTakes<TTag, T>)
            detail::scanArrays<TTag, Checked, T>(queue, out, in, count, initial, combine, [] {});
        else
            detail::withArray<TTag, Contents::overwritten>(
                queue,
                out,
                [&](T* target)
                {
                    auto const scanFrom = [&](T const* source, auto const& prepare)
                    { detail::scanArrays<TTag, false, T>(queue, target, source, count, initial, combine, prepare); };
                    if constexpr(DenseOf<TIn, T>)
                        detail::withPointer(queue, in, [&](T const* source) { scanFrom(source, [] {}); });
                    else
                        scanFrom(
                            target,
                            [&] { alpaka::forEach<TTag, Checked>(queue, count, ConvertElement{}, target, in); });
                });
    }
} // namespace alpaka::detail

namespace alpaka
{
    //! Queues a scan that sets `out[i]` to `in[0]` through `in[i]`, combined in order by `op`.
    //!
    //! Both views are 1-D, with any stride. `op` must be associative, and need not commute. The scan computes in the
    //! element type of `out`, which must suit the input as the `init` of a `reduce` does; only a sum of integers may
    //! narrow them. `out` may be exactly `in`. It throws if the views overlap in another way, or differ in length.
    template<typename TTag, bool Checked = ALPAKA_CHECKED, typename TOut, typename TIn, typename TOp = std::plus<>>
    void inclusiveScan(auto const& queue, TOut&& out, TIn&& in, TOp op = {})
    {
        detail::scanOperands<TTag, Checked>(
            queue,
            detail::outputOf<TTag>(queue, std::forward<TOut>(out)),
            detail::operandOf<TTag>(queue, std::forward<TIn>(in)),
            detail::Nothing{},
            op);
    }

    //! Queues a scan that sets `out[i]` to `init` and the elements before `in[i]`, combined in order by `op`. The rules
    //! of `inclusiveScan` apply.
    template<typename TTag, bool Checked = ALPAKA_CHECKED, typename TOut, typename TIn, typename TOp = std::plus<>>
    void exclusiveScan(auto const& queue, TOut&& out, TIn&& in, std::remove_const_t<Elem<TOut>> init, TOp op = {})
    {
        detail::scanOperands<TTag, Checked>(
            queue,
            detail::outputOf<TTag>(queue, std::forward<TOut>(out)),
            detail::operandOf<TTag>(queue, std::forward<TIn>(in)),
            init,
            op);
    }
} // namespace alpaka
