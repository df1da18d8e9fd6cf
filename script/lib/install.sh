# shellcheck shell=bash disable=SC2154 # `root` comes from common.sh.
# Installs what is missing: Debian packages system-wide, conda-forge packages under .deps/.

# Homebrew's formula for each Debian package that a laptop needs. Apple's tools bring the compiler and make.
declare -A formulas=(
    [cmake]=cmake [ninja-build]=ninja [libboost-dev]=boost [libboost-context-dev]=boost
    [libboost-program-options-dev]=boost [libtbb-dev]=tbb [libhwy-dev]=highway [libpng-dev]=libpng
    [libopenmpi-dev]=open-mpi [openmpi-bin]=open-mpi [catch2]=catch2 [jq]=jq [python3-matplotlib]=python-matplotlib)

# name_elsewhere PACKAGE... says what to install in place of these Debian packages.
name_elsewhere() {
    local package known=() others=()
    for package; do
        if have brew && [[ ${formulas[$package]-} ]]; then known+=("${formulas[$package]}"); else others+=("$package"); fi
    done
    # Apple's clang has OpenMP only with libomp.
    ((${#known[@]} == 0)) || known+=(libomp)
    ((${#known[@]} == 0)) || say "If what follows fails, run: brew install $(printf '%s\n' "${known[@]}" | sort -u | xargs)"
    ((${#others[@]} == 0)) ||
        say "If what follows fails, install this system's counterparts of the Debian packages ${others[*]}."
}

# need PACKAGE[:PROGRAM]... installs Debian packages, except those whose PROGRAM is already on the PATH. Elsewhere it
# names them and carries on, since they may well be there under other names.
need() {
    local entry missing=() sudo=()
    for entry; do
        if [[ $entry == *:* ]]; then
            have "${entry#*:}" || missing+=("${entry%:*}")
        elif [[ $(dpkg-query -W -f '${db:Status-Status}' "$entry" 2>/dev/null) != installed ]]; then
            missing+=("$entry")
        fi
    done
    ((${#missing[@]} > 0)) || return 0

    if ! have apt-get; then
        name_elsewhere "${missing[@]}"
        return
    fi
    if ((EUID != 0)); then
        have sudo || die "as root, run: apt-get install ${missing[*]}"
        sudo=(sudo)
    fi
    say "Installing with apt-get: ${missing[*]}"
    local apt=("${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    "${apt[@]}" update >&2 || say "Could not refresh the package lists; trying the old ones."
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null || die "could not install ${missing[*]}"
}

# need_conda NAME [PACKAGE...] installs conda-forge's NAME, or the PACKAGEs, into .deps/NAME and puts its programs on
# the PATH. Fails, saying what to install, if it cannot.
need_conda() {
    local prefix=$root/.deps/$1 packages=("${@:2}") conda
    (($# > 1)) || packages=("$1")
    if [[ ! -d $prefix/conda-meta ]]; then
        conda=$(command -v micromamba || command -v mamba || command -v conda) || {
            say "Missing conda-forge's ${packages[*]}: install micromamba or conda, and run this again."
            return 1
        }
        say "Installing from conda-forge into $prefix: ${packages[*]}"
        "$conda" create --yes --quiet --prefix "$prefix" --override-channels -c conda-forge "${packages[@]}" >&2 || {
            rm -rf "$prefix"
            say "Could not install conda-forge's ${packages[*]}."
            return 1
        }
    fi
    PATH=$PATH:$prefix/bin
}

# What the host back-ends and the examples build with.
need_host() {
    need g++:c++ cmake:cmake ninja-build:ninja make:make libboost-dev libboost-context-dev \
        libboost-program-options-dev libtbb-dev libpng-dev libhwy-dev
}

need_mpi() {
    have mpicxx || need libopenmpi-dev
    need openmpi-bin:"${MPIEXEC:-mpirun}"
}

need_tests() {
    need_host
    need_mpi
    need catch2 jq:jq mold:ld.mold python3-matplotlib
}

need_clang() {
    need clang:clang++ libomp-dev libclang-rt-dev
}

# Tests that need these two report as skipped without them.
want_mdspans() {
    need_conda mdspan || true
    find_nvcc || need_conda cccl || true
}

want_cuda() {
    find_nvcc || need_conda cuda cuda-nvcc-impl cuda-cudart-dev 'cuda-version=13.0'
}

need_cuda() {
    want_cuda || die "this needs nvcc, from the CUDA toolkit 12.4 or later"
}

need_hip() {
    have hipcc || need hipcc libamdhip64-dev rocm-device-libs
    # Another ROCm than Debian's brings its own rocPRIM.
    [[ $(command -v hipcc) != /usr/bin/hipcc ]] || need librocprim-dev
}

need_hiprun() {
    need_hip
    need llvm-15-dev
}
