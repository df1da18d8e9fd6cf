#pragma once

// The task value of every launch. `makeLaunch` captures the arguments; `enqueueOn` stages them into a job, checks it
// and hands it to the back-end.

#include "alpaka/launch/Job.hpp"
#include "alpaka/launch/Label.hpp"

namespace alpaka::detail
{
    //! A kernel with its shape and arguments. It can be copied, and enqueued again and again.
    //! `TShape` is a GridShape or an IndexShape, and has `Acc`, `stage`, `check` and `start`.
    template<typename TShape, typename TLabelled, typename TCaptured, bool Checked>
    struct LaunchTask
    {
        using Acc = typename TShape::Acc;
        using Setup = Launch<Acc, Checked, needsOfAll<TCaptured>>;

        TShape shape;
        TLabelled labelled;
        TCaptured captured;

        //! Returns the job, and reserves what it needs in `launch`. That is a `Setup`, or the Launch of an algorithm
        //! that runs this task.
        template<typename TLaunch>
        [[nodiscard]] auto stage(TLaunch& launch) const
        {
            using JobSetup = Launch<typename TShape::Acc, TLaunch::checked, Setup::needs>;
            launch.use.addReferences(labelled.kernel);
            if constexpr(TLaunch::checked && TLabelled::Label::isGiven)
                return detail::withLabel(
                    shape.template stage<JobSetup>(launch, labelled.kernel, captured),
                    labelled.label.text);
            else
                return shape.template stage<JobSetup>(launch, labelled.kernel, captured);
        }

        template<typename TQueue>
        void enqueueOn(TQueue const& queue) &&
        {
            if constexpr(requireQueueOf<typename TShape::Acc, TQueue>())
            {
                Setup launch(queue);
                launch.activity = labelled.label.activity();
                auto const job = checkedJobNamingKernel(launch);
                TShape::start(queue, job, launch, detail::withLoan<TQueue>(std::move(captured), launch.use));
            }
        }

    private:
        auto checkedJob(Setup& launch) const
        {
            auto job = stage(launch);
            shape.template check<decltype(job)>(launch);
            return job;
        }

        auto checkedJobNamingKernel(Setup& launch) const
        {
            if constexpr(!TLabelled::Label::isGiven)
                return checkedJob(launch);
            else
                try
                {
                    return checkedJob(launch);
                }
                catch(Error const& error)
                {
                    throw Error(message(error.what(), ", in the kernel ", labelled.label.text));
                }
        }
    };

    //! Whether launches start by asking for the type of their kernel's call, without a helper in between. clang prints
    //! three lines for each template that has led to an error, so a mistake is best found near the user's line.
    inline constexpr bool checksKernelEarly = optimizer == Optimizer::clang && !buildsDeviceCode;

    //! Builds the task of any launch. The kernel, which may be `named`, and the arguments are copied now.
    template<bool Checked, typename TShape, typename TKernel, typename... TArgs>
    auto makeLaunch(TShape const& shape, TKernel const& kernel, TArgs&&... args)
    {
        using Named = typename LabelledOf<TKernel>::type;
        static_assert(requireKernel<typename TShape::Acc, typename Named::Kernel>());
        return LaunchTask<TShape, Named, decltype(detail::captureAll(std::forward<TArgs>(args)...)), Checked>{
            shape,
            detail::labelled(kernel),
            detail::captureAll(std::forward<TArgs>(args)...)};
    }
} // namespace alpaka::detail
