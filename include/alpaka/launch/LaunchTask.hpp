#pragma once

// The task value of every launch. `makeLaunch` captures the arguments; `enqueueOn` stages them into a job, checks it
// and hands it to the back-end.

#include "alpaka/launch/Job.hpp"
#include "alpaka/launch/Label.hpp"

namespace alpaka::detail
{
    //! A kernel with its coverage and arguments. It can be copied, and enqueued again and again.
    //! `TCoverage` is a GridCoverage or an IndexCoverage, and has `Acc`, `stage`, `check` and `start`.
    template<typename TCoverage, typename TLabelled, typename TCaptured, bool Checked>
    struct LaunchTask
    {
        using Acc = typename TCoverage::Acc;
        using Setup = Launch<Acc, Checked, needsOfAll<TCaptured>>;

        TCoverage coverage;
        TLabelled labelled;
        TCaptured captured;

        //! Returns the job, and reserves what it needs in `launch`. That is a `Setup`, or the Launch of an algorithm
        //! that runs this task.
        template<typename TLaunch>
        [[nodiscard]] auto stage(TLaunch& launch) const
        {
            using JobSetup = Launch<typename TCoverage::Acc, TLaunch::checked, Setup::needs>;
            launch.use.addReferences(labelled.kernel);
            if constexpr(TLaunch::checked && TLabelled::Label::isGiven)
                return detail::withLabel(
                    coverage.template stage<JobSetup>(launch, labelled.kernel, captured),
                    labelled.label.text);
            else
                return coverage.template stage<JobSetup>(launch, labelled.kernel, captured);
        }

        template<typename TQueue>
        void enqueueOn(TQueue const& queue) &&
        {
            if constexpr(requireQueueOf<typename TCoverage::Acc, TQueue>())
            {
                Setup launch(queue);
                launch.activity = labelled.label.activity();
                auto const job = checkedJobNamingKernel(launch);
                TCoverage::start(queue, job, launch, detail::withLoan<TQueue>(std::move(captured), launch.use));
            }
        }

    private:
        auto checkedJob(Setup& launch) const
        {
            auto job = stage(launch);
            coverage.template check<decltype(job)>(launch);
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
    template<bool Checked, typename TCoverage, typename TKernel, typename... TArgs>
    auto makeLaunch(TCoverage const& coverage, TKernel const& kernel, TArgs&&... args)
    {
        using Named = typename LabelledOf<TKernel>::type;
        static_assert(requireKernel<typename TCoverage::Acc, typename Named::Kernel>());
        return LaunchTask<TCoverage, Named, decltype(detail::captureAll(std::forward<TArgs>(args)...)), Checked>{
            coverage,
            detail::labelled(kernel),
            detail::captureAll(std::forward<TArgs>(args)...)};
    }
} // namespace alpaka::detail
