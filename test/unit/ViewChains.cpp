// Random chains of slices, transposes, reshapes and copies, against a model that lists every element.
// Each result is turned into the one most general view type of its rank, so that a chain of any length needs only one
// function a rank.

#include "IndexModel.hpp"

#include <boost/mp11/algorithm.hpp>

using namespace alpaka;
using namespace alpaka::test;

namespace
{
    constexpr std::size_t maxRank = 5;

    template<std::size_t N>
    auto toVec(Ints const& values)
    {
        Vec<DimInt<N>, int> vec;
        std::copy_n(values.begin(), N, vec.begin());
        return vec;
    }

    //! Slices with `cutOf(d)` for each dimension, which is given as a `DimInt`.
    template<typename TView, typename TCutOf>
    auto sliceEach(TView& view, TCutOf cutOf)
    {
        return [&]<std::size_t... Ds>(std::index_sequence<Ds...>)
        { return slice(view, cutOf(DimInt<Ds>{})...); }(std::make_index_sequence<Dim<TView>::value>{});
    }

    template<typename TView>
    auto sliceBy(TView view, std::vector<Cut> const& cuts)
    {
        return sliceEach(view, [&](std::size_t d) { return Range{cuts[d].first, cuts[d].last, cuts[d].step}; });
    }

    template<typename TView>
    auto general(TView view)
    {
        return sliceEach(view, [&](std::size_t d) { return Range{0, getExtents(view)[d], 1}; });
    }

    template<typename TQueue>
    class Chain : Plan
    {
        template<std::size_t N>
        using Buffer = Buf<TQueue, int, DimInt<N>, int>;
        template<std::size_t N>
        using View = decltype(general(std::declval<Buffer<N>>()));

    public:
        Chain(TQueue const& queue, unsigned seed) : m_queue(queue)
        {
            random.seed(seed);
            atRandomRank(
                [&]<std::size_t N>(DimInt<N>)
                {
                    Ints shape(N);
                    std::generate(shape.begin(), shape.end(), [&] { return 1 + below(N < 3 ? 40 : 5); });
                    auto buffer = newBuffer<N>(shape);
                    auto const cuts = randomCuts(1);
                    auto const window = [&](std::size_t d) { return Range{cuts[d].first, cuts[d].last}; };
                    follow<N>(general(sliceEach(buffer, window)));
                });
        }

    private:
        template<typename TFunction>
        void atRandomRank(TFunction function)
        {
            boost::mp11::mp_with_index<maxRank>(below(maxRank), [&](auto i) { function(DimInt<i + 1>{}); });
        }

        template<std::size_t N>
        static auto shaped(Ints& values, View<N> const& like)
        {
            return general(createView(DevCpu{}, values.data(), getExtents(like)));
        }

        template<std::size_t N>
        auto read(View<N> view) const -> Ints
        {
            Ints values(view.size());
            auto onHost = shaped<N>(values, view);
            memcpy(m_queue, onHost, view);
            return values;
        }

        template<std::size_t N>
        void write(View<N> view, Ints values) const
        {
            auto onHost = shaped<N>(values, view);
            memcpy(m_queue, view, onHost);
        }

        //! Makes a buffer of distinct values the one that the model describes.
        template<std::size_t N>
        auto newBuffer(Ints const& shape) -> Buffer<N>
        {
            auto buffer = allocBuf<int>(getDev(m_queue), toVec<N>(shape));
            View<N> const all = general(buffer);
            contents = countingInts(buffer.size());
            write<N>(all, contents);
            model = {shape, contents};
            width = shape.back();
            rowPitch = N == 1 ? width : static_cast<int>(getHeight(getPitchesInBytes(buffer)) / sizeof(int));
            readBuffer = [this, all, owner = buffer] { return read<N>(all); };
            return buffer;
        }

        template<std::size_t N>
        void follow(View<N> view)
        {
            expect(visited(getExtents(view)), read<N>(view));
            if(model.cells.empty() || ++m_steps == 8)
                return overwrite<N>(view);
            switch(below(6))
            {
            case 0:
                return follow<N>(sliceBy(view, randomCuts(3)));
            case 1:
                model.transpose();
                return follow<N>(transpose(view));
            case 2:
                return below(2) == 0 ? pick<N, 0>(view) : pick<N, N - 1>(view);
            case 3:
                return copy<N>(view);
            default:
                if(!hasGaps())
                    return unflatten(general(reshape(view, model.cells.size())));
                CHECK_REFUSED("not dense", reshape(view, model.cells.size()));
                return follow<N>(view);
            }
        }

        template<std::size_t N, std::size_t Dropped>
        void pick(View<N> view)
        {
            if constexpr(N == 1)
                follow<1>(view);
            else
            {
                auto const at = below(model.shape[Dropped]);
                model.pick(Dropped, at);
                auto const cutOf = [&](auto d) { return std::get < d == Dropped ? 0 : 1 > (std::pair(at, whole)); };
                follow<N - 1>(sliceEach(view, cutOf));
            }
        }

        void unflatten(View<1> line)
        {
            atRandomRank(
                [&]<std::size_t N>(DimInt<N>)
                {
                    model.shape = randomFactors(N);
                    follow<N>(general(reshape(line, toVec<N>(model.shape))));
                });
        }

        //! Goes on in a new buffer, whose part of this shape may have margins, steps and reversed dimensions.
        template<std::size_t N>
        void copy(View<N> source)
        {
            auto const keptAlive = readBuffer;
            auto const copied = values();
            bool const reversed = below(2) == 0;
            if(reversed)
                model.transpose();
            Ints outer;
            auto const cuts = randomPlace(outer);
            View<N> target = sliceBy(newBuffer<N>(outer), cuts);
            model.slice(cuts);
            if(reversed)
            {
                target = transpose(target);
                model.transpose();
            }
            memcpy(m_queue, target, source);
            expectWritten(copied);
            follow<N>(target);
        }

        template<std::size_t N>
        void overwrite(View<N> view)
        {
            Ints fresh(model.cells.size());
            std::iota(fresh.begin(), fresh.end(), 1'000'000);
            write<N>(view, fresh);
            expectWritten(fresh);
        }

        TQueue m_queue;
        int m_steps = 0;
    };
} // namespace

DEVICE_TEST("random chains of views and copies agree with an index model")
{
    Queue<TDev, Blocking> const queue(dev);
    for(unsigned seed = 0; seed < 300; ++seed)
    {
        CAPTURE(seed);
        Chain const chain(queue, seed);
    }
}
