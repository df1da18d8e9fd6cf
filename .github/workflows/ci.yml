# `.ci/run` for each change, and `.ci/run full` once a week or when started by hand.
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
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    env:
      MODE: ${{ (github.event_name == 'schedule' || github.event_name == 'workflow_dispatch') && 'full' || '' }}
      CCACHE_DIR: /ccache
      CCACHE_MAXSIZE: 2G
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
          key: ccache/${{ env.MODE }}/${{ github.sha }}
          restore-keys: |
            ccache/${{ env.MODE }}/
            ccache/
      - run: .ci/run ${{ env.MODE }}

  macos:
    runs-on: macos-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: brew install bash boost cmake libomp libpng ninja tbb
      - run: echo "OpenMP_ROOT=$(brew --prefix libomp)" >>"$GITHUB_ENV"
      - run: script/run vector_add
      - run: script/run
      - run: script/run cg --backend emu --size 24

  # To publish, choose GitHub Actions as the source of the repository's Pages, and set its variable PUBLISH_REFERENCE
  # to true.
  reference:
    if: github.event_name == 'push' && vars.PUBLISH_REFERENCE == 'true'
    needs: check
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 10
    permissions:
      contents: read
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - run: script/docs
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build/reference/html
      - id: publish
        uses: actions/deploy-pages@v4
