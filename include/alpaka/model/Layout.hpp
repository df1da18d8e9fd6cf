#pragma once

// The layouts of strided memory, and the modes in which its elements are accessed.

namespace alpaka
{
    namespace detail
    {
        //! What a type knows of its pitches. Each is a special case of the next.
        enum class Layout
        {
            dense, //!< They follow from the extents.
            rows, //!< The last is the element's size.
            strided
        };

        enum class Mode
        {
            plain,
            immutable, //!< As after `asImmutable`.
            atomic //!< As after `asAtomic`.
        };
    } // namespace detail

    // Programs that use the whole namespace have their own `Layout` and `Mode`.
    using LayoutKind = detail::Layout;
    using AccessKind = detail::Mode;
} // namespace alpaka
