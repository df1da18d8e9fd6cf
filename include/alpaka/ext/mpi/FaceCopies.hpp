#pragma once

// Copies all faces of a field to and from their packed bytes. On a GPU that is one launch.

#include "alpaka/ext/mpi/FaceKernel.hpp"
#include "alpaka/ext/mpi/Faces.hpp"
#include "alpaka/ext/mpi/Staging.hpp"
#include "alpaka/runtime/ElementKernels.hpp"

namespace alpaka::mpi::detail
{
    template<typename TQueue>
    class FaceCopies
    {
    public:
        FaceCopies() = default;

        //! Serves every field with the element type, rank and memory space of `TView`.
        template<typename TView>
        FaceCopies(TQueue const& queue, std::type_identity<TView> /*like*/, Faces const& faces) : m_faces(faces)
        {
            if constexpr(needsDevice<TQueue, alpaka::detail::TransferSpace<TView>>)
                if constexpr(RunsLibraryKernels<Dev<TQueue>> && SubmitsLaunches<TQueue>)
                    if(!faces.all.empty())
                        planLaunch<alpaka::detail::RawOf<Elem<TView>>, Dim<TView>::value>(queue);
        }

        [[nodiscard]] auto faces() const -> Faces const&
        {
            return m_faces;
        }

        //! Queues the copies from the field to `staging` if `packing`, and else back.
        void copy(TQueue const& queue, ErasedView<TQueue> const& field, Staging<TQueue> const& staging, bool packing)
            const
        {
            field.owner.stamp.requireCurrent();
            if(m_launch != nullptr && (this->*m_launch)(queue, field, staging.packed(), packing))
                return;
            for(auto const& face : m_faces.all)
                (packing ? field.pack : field.unpack)(
                    queue,
                    field.window(face.offset, face.shape.extents),
                    staging.packed(face.packedAt));
        }

    private:
        template<typename TRaw, std::size_t Rank>
        void planLaunch(TQueue const& queue)
        {
            std::vector<FaceRow<Rank>> rows;
            for(auto const& face : m_faces.all)
            {
                auto& row = rows.emplace_back();
                row.end = (face.packedAt + face.shape.bytes()) / sizeof(TRaw);
                std::copy_n(face.offset.begin(), Rank, row.offset.begin());
                std::copy_n(face.shape.extents.begin(), Rank, row.extents.begin());
            }
            auto const dev = alpaka::getDev(queue);
            m_table = dev.allocate(rows.size() * sizeof rows[0], alignof(FaceRow<Rank>));
            alpaka::memcpy(
                queue,
                alpaka::createView(dev, static_cast<FaceRow<Rank>*>(m_table.get()), rows.size()),
                rows);
            alpaka::wait(queue);
            m_launch = &FaceCopies::launch<TRaw, Rank>;
        }

        //! Queues the kernel. Returns false instead if the field is on another device, or its alignment is not that of
        //! `TRaw`.
        template<typename TRaw, std::size_t Rank>
        auto launch(
            TQueue const& queue,
            ErasedView<TQueue> const& field,
            std::shared_ptr<void> const& packed,
            bool packing) const -> bool
        {
            using namespace alpaka::detail;
            if(field.alignment != alignof(TRaw) || !alpaka::getDev(queue).reaches(field.first))
                return false;
            Sizes<DimInt<Rank>> extents, pitches;
            std::copy_n(field.shape.extents.begin(), Rank, extents.begin());
            std::copy_n(field.pitches.begin(), Rank, pitches.begin());
            auto const issue = [&](auto... /*native*/)
            {
                alpaka::forEach<typename Dev<TQueue>::KernelTag, false>(
                    queue,
                    m_faces.bytes / sizeof(TRaw),
                    Labelled<NoLabel, CopyFaceElement>{{}, {packing}},
                    static_cast<FaceRow<Rank> const*>(m_table.get()),
                    RawAccessor<TRaw, Rank>(Trusted{}, reinterpret_cast<TRaw*>(field.first), extents, pitches),
                    static_cast<TRaw*>(packed.get()));
            };
            queue.submit(
                issue,
                alpaka::detail::both(Owners{field.owner, packed}, m_table),
                {Activity::Kind::transfer, "halo faces", m_faces.bytes});
            return true;
        }

        Faces m_faces;
        //! A FaceRow for each face, in device memory.
        std::shared_ptr<void> m_table;
        //! Null if the faces are copied one by one.
        bool (FaceCopies::*m_launch)(TQueue const&, ErasedView<TQueue> const&, std::shared_ptr<void> const&, bool) const
            = nullptr;
    };
} // namespace alpaka::mpi::detail
