name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux build runs only where glibc is at least as new as the builder's.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: packaging/constraints.txt
      - name: Check, test, build and drive the build
        if: runner.os == 'Linux'
        run: .ci/run
      - name: Test
        if: runner.os != 'Linux'
        run: python packaging/tasks.py test
      - name: Build, and test the build
        if: runner.os != 'Linux' && !cancelled()
        env:
          JUDGESCREEN_BINARY: ${{ github.workspace }}/dist/judgescreen/judgescreen${{ runner.os == 'Windows' && '.exe' || '' }}
        run: |
          python packaging/tasks.py build
          python packaging/tasks.py test tests/real
      - uses: actions/upload-artifact@v4
        if: "!cancelled()"
        with:
          name: judgescreen-${{ matrix.os }}
          if-no-files-found: error
          path: dist/judgescreen-*
