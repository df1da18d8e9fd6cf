// generate SEED COUNT: prints a program of COUNT random kernels, of two kinds in turn, and a fixed one. Each index
// writes only its own elements, so the program must print the same however it is optimised.

#include "AliasingWriter.hpp"
#include "LayoutWriter.hpp"

auto main(int argc, char** argv) -> int
{
    if(argc != 3)
    {
        std::cerr << "usage: generate SEED COUNT\n";
        return 2;
    }
    std::mt19937 random(std::stoul(argv[1]));
    differential::Dice const dice(random);
    std::cout << "#include \"AliasingRunner.hpp\"\n#include \"RareKernel.hpp\"\n\nusing namespace differential;\n\n";
    for(unsigned long number = 0, count = std::stoul(argv[2]); number != count; ++number)
        if(number % 2 == 0)
            differential::AliasingWriter(dice, number / 2).write(number);
        else
            differential::LayoutWriter(dice, number / 2).write(number);
    std::cout << "auto main() -> int\n{\n}\n";
}
