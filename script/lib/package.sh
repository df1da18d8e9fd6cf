# shellcheck shell=bash disable=SC2154 # `root` comes from common.sh.
# script/check package: test/package is built outside the checkout, in each way that a user can get the library.

# quietly COMMAND... shows the command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || die "failed: $*"$'\n'"$output"
}

# consume NAME [CMAKE-ARGUMENT...] configures, builds and tests the consumer.
consume() {
    echo "Consumer: $1"
    quietly cmake -S "$work/consumer" -B "$work/$1" -G Ninja "${@:2}"
    quietly cmake --build "$work/$1"
    quietly ctest --test-dir "$work/$1" --output-on-failure --no-tests=error
}

# refuse ADVICE CMAKE-ARGUMENT... expects the consumer's configure step to stop with this advice.
refuse() {
    local output
    echo "Refusal: $1"
    ! output=$(cmake --fresh -S "$work/consumer" -B "$work/refused" "${@:2}" 2>&1) || die "configured with ${*:2}"
    [[ $output == *"$1"* ]] || die "no mention of '$1' in:"$'\n'"$output"
}

check_package() {
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    cp -R test/package "$work/consumer"

    quietly cmake -S "$root" -B "$work/pack"
    quietly cmake --build "$work/pack" --target package
    mkdir "$work/unpacked"
    tar -xzf "$work"/pack/alpaka-*.tar.gz -C "$work/unpacked" --strip-components 1
    rm -r "$work/pack"
    ! grep -rF -e "$root" -e "$work" "$work/unpacked/share" || die "the package names the place where it was made"

    # A repository of the working tree, so that uncommitted changes are checked too.
    mkdir "$work/repository"
    cp -R CMakeLists.txt cmake include "$work/repository"
    git -C "$work/repository" init --quiet --initial-branch main
    git -C "$work/repository" add .
    git -C "$work/repository" -c user.name=check -c user.email=check@invalid commit --quiet --no-gpg-sign -m Snapshot

    local installed=(-DFROM=package "-DCMAKE_PREFIX_PATH=$work/unpacked")
    local subdirectory=(-DFROM=subdirectory "-DLOCATION=$root")
    local cuda=(-Dalpaka_ACC_GPU_CUDA_ENABLE=ON "-DCMAKE_CUDA_ARCHITECTURES=$(cuda_architectures)" -DEXPECTED=cuda)
    local hip=(-Dalpaka_ACC_GPU_HIP_ENABLE=ON -D{AMDGPU,GPU}_TARGETS="$(hip_architectures)" -DEXPECTED=hip)
    consume default "${installed[@]}" '-DEXPECTED=serial;openmp'
    consume subdirectory "${subdirectory[@]}" -Dalpaka_ACC_GPU_EMU_ENABLE=ON -DEXPECTED=emu
    consume git -DFROM=git "-DLOCATION=file://$work/repository" \
        -Dalpaka_ACC_CPU_B_OMP2_T_SEQ_ENABLE=OFF -DEXPECTED=serial
    consume cuda "${installed[@]}" "${cuda[@]}"
    consume cuda-subdirectory "${subdirectory[@]}" "${cuda[@]}"
    consume hip "${installed[@]}" "${hip[@]}" -DCMAKE_CXX_COMPILER=hipcc

    refuse libtbb-dev "${installed[@]}" -Dalpaka_ACC_CPU_B_TBB_T_SEQ_ENABLE=ON -DCMAKE_DISABLE_FIND_PACKAGE_TBB=ON
}
