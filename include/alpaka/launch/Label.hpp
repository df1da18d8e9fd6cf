#pragma once

// What a kernel is called in errors and profiles: a label from `named`, or else its type.

#include "alpaka/model/Profiler.hpp"
#include "alpaka/target/TypeName.hpp"

namespace alpaka
{
    namespace detail
    {
        //! For one of the library's own kernels, its label in profiles: the name of the operation that it is part of.
        template<typename TKernel>
        inline constexpr char const* operationNameOf = nullptr;

        template<typename TKernel>
        struct TypeLabel
        {
            static constexpr bool isGiven = false;

            static auto activity() -> Activity
            {
                if constexpr(operationNameOf<TKernel> != nullptr)
                    return {Activity::Kind::label, operationNameOf<TKernel>};
#if defined(__cpp_rtti) || defined(__GXX_RTTI)
                else
                    return {Activity::Kind::mangledType, typeid(TKernel).name()};
#else
                else
                    return {Activity::Kind::typeSignature, detail::signatureWith<TKernel>()};
#endif
            }
        };

        //! For a kernel that is part of other work, which is timed as a whole.
        struct NoLabel
        {
            static constexpr bool isGiven = false;

            static auto activity() -> Activity
            {
                return {};
            }
        };

        struct GivenLabel
        {
            static constexpr bool isGiven = true;

            std::string text;

            [[nodiscard]] auto activity() const -> Activity
            {
                return {Activity::Kind::label, text};
            }
        };

        template<typename TLabel, typename TKernel>
        struct Labelled
        {
            using Label = TLabel;
            using Kernel = TKernel;

            TLabel label;
            TKernel kernel;

            //! `other` with this label, for a kernel that wraps or replaces this one.
            template<typename TOther>
            [[nodiscard]] auto on(TOther const& other) const -> Labelled<TLabel, TOther>
            {
                return {label, other};
            }
        };

        template<typename T>
        inline constexpr bool isNamed = false;

        template<typename TKernel>
        inline constexpr bool isNamed<Labelled<GivenLabel, TKernel>> = true;

        template<typename TKernel>
        auto labelled(TKernel const& kernel) -> Labelled<TypeLabel<std::decay_t<TKernel>>, std::decay_t<TKernel>>
        {
            return {{}, kernel};
        }

        template<typename TLabel, typename TKernel>
        auto labelled(Labelled<TLabel, TKernel> const& kernel) -> Labelled<TLabel, TKernel>
        {
            return kernel;
        }

        //! What `labelled` gives. A class, because nvcc 12.4 garbles an alias of that `decltype` inside a function.
        template<typename TKernel>
        struct LabelledOf
        {
            using type = decltype(detail::labelled(std::declval<TKernel const&>()));
        };
    } // namespace detail

    //! Stands in for `kernel` in any launch, and gives it a label in errors and profiles.
    //! It also takes the function of transform or transformReduce. The label and the kernel are copied, and the label
    //! may hold any text.
    //!
    //! The label is in the errors of a launch's limits and of checked mode; a check that fails within a kernel gives
    //! its first 127 bytes. An extent or argument that is wrong in itself is refused without the label, and what a
    //! kernel throws stays as it is.
    template<typename TKernel>
    [[nodiscard]] auto named(std::string_view label, TKernel const& kernel)
    {
        auto const plain = detail::labelled(kernel).kernel;
        return detail::Labelled<detail::GivenLabel, std::remove_const_t<decltype(plain)>>{{std::string(label)}, plain};
    }
} // namespace alpaka
