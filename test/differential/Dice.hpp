#pragma once

#include <random>
#include <string>

namespace differential
{
    //! Draws from a generator that its copies share. No distribution, so that a seed means the same with every library.
    class Dice
    {
    public:
        explicit Dice(std::mt19937& random) : m_random(&random)
        {
        }

        auto below(std::size_t count) -> std::size_t
        {
            return (*m_random)() % count;
        }

        auto oneOf(std::initializer_list<char const*> choices) -> std::string
        {
            return choices.begin()[below(choices.size())];
        }

    private:
        std::mt19937* m_random;
    };
} // namespace differential
