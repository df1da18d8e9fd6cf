# shellcheck shell=bash disable=SC2154 # `root` comes from common.sh.
# script/check package: test/package is built outside the checkout, in each way that a user can get the library.

# quietly COMMAND... shows the command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || die "failed: $*"$'\n'"$output"
}

# refuse ADVICE CMAKE-ARGUMENT... expects the consumer's configure step to stop with this advice.
refuse() {
    local output
    echo "Refusal: $1"
    ! output=$(cmake --fresh -S "$work/consumer" -B "$work/refused" -DFROM=package \
        "-DCMAKE_PREFIX_PATH=$work/unpacked" "${@:2}" 2>&1) || die "configured with ${*:2}"
    [[ $(tr -s " \n" " " <<<"$output") == *"alpaka"*" needs "*"$1"* ]] || die "no mention of '$1' in:"$'\n'"$output"
}

check_refusals() {
    refuse libtbb-dev -Dalpaka_ACC_CPU_B_TBB_T_SEQ_ENABLE=ON -DCMAKE_DISABLE_FIND_PACKAGE_TBB=ON
    refuse libboost-context-dev -Dalpaka_ACC_GPU_EMU_ENABLE=ON -DCMAKE_DISABLE_FIND_PACKAGE_boost_context=ON
    refuse "CUDA toolkit" -Dalpaka_ACC_GPU_CUDA_ENABLE=ON -DCMAKE_DISABLE_FIND_PACKAGE_CUDAToolkit=ON
    refuse "ROCm" -Dalpaka_ACC_GPU_HIP_ENABLE=ON -DCMAKE_CXX_COMPILER=hipcc -DCMAKE_DISABLE_FIND_PACKAGE_hip=ON
    refuse libopenmpi-dev -DCOMPONENTS=mpi -DCMAKE_DISABLE_FIND_PACKAGE_MPI=ON
}

# consume NAME [CMAKE-ARGUMENT...] configures, builds and tests the consumer, from nothing, in $place/build.
consume() {
    echo "Consumer: $1"
    rm -rf "$place/build"
    quietly cmake -S "$work/consumer" -B "$place/build" -G Ninja -DCMAKE_{CXX,CUDA}_COMPILER_LAUNCHER=ccache "${@:2}"
    quietly cmake --build "$place/build"
    quietly ctest --test-dir "$place/build" --output-on-failure --no-tests=error \
        --tests-regex '^(program|serial_only.*|example\.cavity\.(accuracy|cuda|hip))$'
}

unpack() {
    mkdir -p "$1"
    tar -xzf "$work"/alpaka-*.tar.gz -C "$1" --strip-components 1
}

# consume_with_cavity NAME [CMAKE-ARGUMENT...] does so from the tarball, then from the git URL. The clone takes the
# tarball's place, so ccache has the objects unless a header or a flag differs.
consume_with_cavity() {
    local place=$work/$1
    unpack "$place/alpaka-src"
    consume "$1 and the cavity solver, from the tarball" -DCAVITY=ON "${@:2}" \
        -DFROM=package "-DCMAKE_PREFIX_PATH=$place/alpaka-src"
    rm -r "$place/alpaka-src"
    consume "$1 and the cavity solver, from git" -DCAVITY=ON "${@:2}" \
        -DFROM=git "-DLOCATION=file://$work/repository" "-DFETCHCONTENT_BASE_DIR=$place"
}

consume_as_subdirectory() {
    local place=$work/subdirectory-$1
    consume "$1, as a subdirectory" -DFROM=subdirectory "-DLOCATION=$root" "${@:2}"
}

# consume_as_copy EXAMPLE TEST [CMAKE-ARGUMENT...]: the example's folder alone, as a user copies it for a template.
consume_as_copy() {
    echo "Consumer: a copy of example/$1, from the tarball"
    cp -R "example/$1" "$work/$1"
    quietly cmake -S "$work/$1" -B "$work/$1/build" -G Ninja "-DCMAKE_PREFIX_PATH=$work/unpacked" "${@:3}"
    quietly cmake --build "$work/$1/build"
    quietly ctest --test-dir "$work/$1/build" --output-on-failure --no-tests=error --tests-regex "$2"
}

consume_in_directories() {
    echo "Consumer: a project that finds the package in several directories"
    local build=$work/directories
    quietly cmake -S "$work/consumer/directories" -B "$build" -G Ninja "-DCMAKE_PREFIX_PATH=$work/unpacked"
    quietly cmake --build "$build"
    quietly ctest --test-dir "$build" --output-on-failure --no-tests=error
}

consume_with_cuda_alone() {
    echo "Consumer: a project whose only language is CUDA, from the tarball"
    local build=$work/cuda_only
    quietly env -u CUDAARCHS cmake -S "$work/consumer/cuda_only" -B "$build" -G Ninja "-DCMAKE_PREFIX_PATH=$work/unpacked"
    quietly cmake --build "$build"
    quietly ctest --test-dir "$build" --output-on-failure --no-tests=error
}

# consume_relocatable NAME CMAKE-ARGUMENT... only builds, since the stand-ins cannot run linked device code.
consume_relocatable() {
    local -x COMPILER_PATH=/usr/lib/llvm-15/bin # Debian's hipcc would take the older default lld.
    echo "Consumer: a project with relocatable device code for $1, from the tarball"
    quietly cmake -S "$work/consumer/relocatable" -B "$work/relocatable-$1" -G Ninja \
        "-DCMAKE_PREFIX_PATH=$work/unpacked" "${@:2}"
    quietly cmake --build "$work/relocatable-$1"
}

consume_with_pkg_config() {
    local compiler flags
    read -ra flags <<<"$(PKG_CONFIG_PATH=$work/unpacked/share/pkgconfig pkg-config --cflags --libs 'alpaka >= 2.1')"
    for compiler in g++ clang++; do
        echo "Consumer: $compiler with pkg-config, from the tarball"
        quietly "$compiler" -std=c++20 -Werror example/vector_add/Main.cpp "${flags[@]}" -o "$work/vector_add"
        quietly "$work/vector_add"
    done
}

# From here on, CUDA programs are built for the PTX interpreter and run on it.
use_interpreter() {
    echo "The CUDA consumers run on the PTX interpreter, not on a GPU"
    quietly cmake -S "$root/test/interpreter" -B "$builds/interpreter" -G Ninja -DCMAKE_CXX_COMPILER_LAUNCHER=ccache
    quietly cmake --build "$builds/interpreter"
    export CUDAFLAGS=--no-compress LD_LIBRARY_PATH=$builds/interpreter/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
}

check_package() {
    local -x CUDAFLAGS=${CUDAFLAGS-} LD_LIBRARY_PATH=${LD_LIBRARY_PATH-}
    have_nvidia_gpu || use_interpreter
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    local -x CCACHE_DIR=$work/ccache OMP_WAIT_POLICY=passive # Consumers share the cores.
    mkdir -p "$work/consumer/example"
    cp -R test/package/. data "$work/consumer"
    cp -R example/{cavity,common} "$work/consumer/example"

    quietly cmake -S "$root" -B "$work/pack"
    quietly cmake --build "$work/pack" --target package
    mv "$work"/pack/alpaka-*.tar.gz "$work"
    rm -r "$work/pack"
    unpack "$work/unpacked"
    ! grep -rF -e "$root" -e "$work" "$work/unpacked/share" || die "the package names the place where it was made"

    # A repository of the working tree, so that uncommitted changes are checked too.
    mkdir "$work/repository"
    files | xargs -d '\n' cp --parents --target-directory "$work/repository"
    git -C "$work/repository" init --quiet --initial-branch main
    git -C "$work/repository" add .
    git -C "$work/repository" -c user.name=check -c user.email=check@invalid commit --quiet --no-gpg-sign -m Snapshot

    local -x HCC_AMDGPU_TARGET # Or hipcc looks for GPUs at each of CMake's probes.
    HCC_AMDGPU_TARGET=$(hip_architectures | tr ";" ,)
    local cuda=(-Dalpaka_ACC_GPU_CUDA_ENABLE=ON "-DCMAKE_CUDA_ARCHITECTURES=$(cuda_architectures)" -DEXPECTED=cuda)
    local hip=(-Dalpaka_ACC_GPU_HIP_ENABLE=ON -D{AMDGPU,GPU}_TARGETS="$(hip_architectures)" -DEXPECTED=hip)
    # Two of the three also show that the solver builds without MPI.
    local no_mpi=-DCMAKE_DISABLE_FIND_PACKAGE_MPI=ON
    spawn consume_with_cavity cuda "${cuda[@]}" $no_mpi
    spawn consume_with_cavity hip "${hip[@]}" $no_mpi -DCMAKE_CXX_COMPILER=hipcc '-DCMAKE_CXX_FLAGS=-O1 -Xarch_host -O0'
    spawn consume_with_cavity default '-DEXPECTED=serial;openmp' -DCMAKE_CXX_FLAGS=-O1
    spawn consume_as_copy md physics -DCMAKE_CXX_FLAGS=-march=native
    spawn consume_as_copy landau accuracy
    spawn consume_in_directories
    spawn consume_with_cuda_alone
    spawn consume_as_subdirectory cuda "${cuda[@]}"
    spawn consume_as_subdirectory emu -Dalpaka_ACC_GPU_EMU_ENABLE=ON -DEXPECTED=emu
    spawn consume_as_subdirectory serial -Dalpaka_ACC_CPU_B_OMP2_T_SEQ_ENABLE=OFF -DEXPECTED=serial \
        -DCMAKE_CXX_FLAGS=-Werror '-DCMAKE_CXX_CLANG_TIDY=clang-tidy-19;-checks=-*,clang-diagnostic-*,bugprone-use-after-move'
    spawn consume_relocatable cuda "${cuda[@]}"
    spawn consume_relocatable hip "${hip[@]}" -DCMAKE_CXX_COMPILER=hipcc
    spawn consume_with_pkg_config
    spawn check_refusals
    await
}
