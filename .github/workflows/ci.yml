# The steps of .ci/run, one job each; once a week, or when started by hand, those of `.ci/run full`.
name: CI

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 3 * * 1"
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}-${{ github.event_name }}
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
        full:
          - ${{ github.event_name == 'schedule' || github.event_name == 'workflow_dispatch' }}
        exclude:
          - {full: false, command: check package}
          - {full: false, command: check benchmark}
          - {full: false, command: check oldest-cuda}
          - {full: false, command: check aarch64}
          - {full: false, command: check lookup}
    env:
      CCACHE_DIR: /ccache
      CCACHE_MAXSIZE: 600M
    steps:
      - name: Install what the actions need
        run: |
          apt-get update
          apt-get install -y --no-install-recommends bzip2 ca-certificates ccache git
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - uses: actions/cache@v4
        with:
          path: /ccache
          key: ccache/${{ matrix.command }}/${{ github.sha }}
          restore-keys: ccache/${{ matrix.command }}/
      - run: script/${{ matrix.command }}
