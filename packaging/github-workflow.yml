# Builds the program for Linux, Windows and macOS. To use it, copy it to .github/workflows/build.yml.
name: Build

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux build runs only where glibc is at least as new as the builder's.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Test, build and drive the build
        if: runner.os == 'Linux'
        run: .ci/run
      - name: Build
        if: runner.os != 'Linux'
        run: python packaging/tasks.py build
      - name: Start the build
        if: runner.os != 'Linux'
        env:
          JUDGESCREEN_HOME: ${{ runner.temp }}/home
        run: |
          dist/judgescreen/judgescreen roll 3d6 --odds
          dist/judgescreen/judgescreen --demo --layout prep --screenshot dist/screenshots
      - uses: actions/upload-artifact@v4
        with:
          name: judgescreen-${{ matrix.os }}
          if-no-files-found: error
          path: |
            dist/judgescreen-*
            dist/screenshots
