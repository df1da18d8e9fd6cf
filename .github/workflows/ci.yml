# The steps of .ci/run, one job each.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    name: ${{ matrix.command }}
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 35
    strategy:
      fail-fast: false
      matrix:
        command:
          - test
          - test cuda
          - test hip
          - check format scripts
          - check headers
          - check package
          - check oldest-cuda
          - check clang-cuda
          - check asan
          - check tsan
          - check optimizers
          - check simd
          - check aarch64
          - check benchmark
          - check lookup
          - check tidy
    steps:
      - name: Install what the actions need
        run: |
          apt-get update
          apt-get install -y --no-install-recommends bzip2 ca-certificates git
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: script/${{ matrix.command }}
