#include <alpaka/ext/records/Transfers.hpp>

#if !defined(ALPAKA_ACC_GPU_EMU_ENABLED)
#    include <alpaka/backend/emu/Emu.hpp>
#endif

using namespace alpaka;

struct Atom
{
    double x[3];
    Vec<DimInt<1>, int> cell;
    short type;
    char flag;
};

struct Tagged
{
};

struct Ion : Tagged, Atom
{
    int charge;
};

struct Spectrum
{
    double bins[2000];
    int id;
    int cell;
};

template<>
struct alpaka::trait::RecordMembers<Spectrum> : Members<&Spectrum::bins, &Spectrum::id>
{
};

struct Marked : Tagged
{
    Marked();

    double x;
    float mass;
    int id;
};

template<>
struct alpaka::trait::RecordMembers<Marked> : Members<&Marked::x, &Marked::mass>
{
};

class Hidden
{
public:
    Hidden();

    double a;
    double b;
};

template<>
struct alpaka::trait::RecordMembers<Atom>
#if CASE == 1 // expect: member is missing from alpaka::trait::RecordMembers
    : Members<&Atom::x, &Atom::cell, &Atom::type>
#elif CASE == 2 // expect: listed twice
    : Members<&Atom::x, &Atom::cell, &Atom::type, &Atom::type>
#elif CASE == 3 // expect: the record's own data members
    : Members<&Atom::x, &Atom::cell, &Atom::type, &Atom::flag, &Ion::charge>
#else
    : Members<&Atom::flag, &Atom::x, &Atom::cell, &Atom::type>
#endif
{
};

template<>
struct alpaka::trait::RecordMembers<Ion> : Members<&Ion::x, &Ion::cell, &Ion::type, &Ion::flag, &Ion::charge>
{
};

template<>
struct alpaka::trait::RecordMembers<Hidden> : Members<&Hidden::a>
{
};

void misuse(Records<DevCpu, Atom, layout::SoA>& atoms, Records<DevCpu, Ion, layout::AoS>& ions)
{
    [[maybe_unused]] auto const size = atoms.size() + ions.size();
#if CASE == 4 // expect: member is missing from alpaka::trait::RecordMembers
    auto const hidden = allocRecords<Hidden, layout::AoS>(DevCpu{}, 1);
#elif CASE == 5 // expect: List the members of this struct
    auto const unlisted = allocRecords<Tagged, layout::SoA>(DevCpu{}, 1);
#elif CASE == 6 // expect: rvalue as lvalue|read-only|const|not assignable
    atoms[0].type = 1;
#elif CASE == 7 // expect: discards qualifiers|no viable overloaded '='
    std::as_const(atoms)[0] = Atom{};
#elif CASE == 8 // expect: take one with alpaka::member
    auto const some = slice(atoms, Range{0, 1});
#elif CASE == 9 // expect: would lose the origin
    auto const some = slice(withOrigin(ions, -1), Range{0, 1});
#elif CASE == 10 // expect: rvalue as lvalue|read-only|const|not assignable
    atoms[0].x[1] = 1;
#elif CASE == 11 // expect: would dangle
    auto const some = access(hostMirror(makeQueue<TagCpuSerial>(), withOrigin(ions, -1)));
#elif CASE == 12 // expect: member is missing from alpaka::trait::RecordMembers
    auto const spectra = allocRecords<Spectrum, layout::SoA>(DevCpu{}, 1);
#elif CASE == 14 // expect: member is missing from alpaka::trait::RecordMembers
#    if defined(__clang__)
    auto const marked = allocRecords<Marked, layout::SoA>(DevCpu{}, 1);
#    else // g++ finds it at run time.
    auto const spectra = allocRecords<Spectrum, layout::AoS>(DevCpu{}, 1);
#    endif
#elif CASE == 13 // expect: would lose the origin
    auto const copy = makeBuf(makeQueue<TagCpuSerial>(), withOrigin(ions, -1));
#elif CASE == 15 // expect: nor iterate over it.*hostMirror
    auto const first = Records<TagGpuEmu, Ion, layout::SoA>().begin();
#endif
}
