# Tests on Linux, Windows and macOS, and keeps an archive of the game for each, and its web page.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  # CMake 4 refuses the old minimum versions that the sources of FLAC and Ogg name.
  CMAKE_POLICY_VERSION_MINIMUM: "3.5"

jobs:
  test-and-archive:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu gives a program that runs on the most distributions.
        os: [ubuntu-22.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5

      - name: Install Rust
        run: |
          rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt
          rustup default 1.95

      - name: Install libraries (macOS)
        if: runner.os == 'macOS'
        run: brew install bash pkgconf freetype libvorbis ffmpeg

      - name: Install OpenAL (Windows)
        if: runner.os == 'Windows'
        run: scripts/get-openal target/debug target/debug/deps target/debug/examples

      - name: Lint and test (Linux)
        if: runner.os == 'Linux'
        run: .ci/run
        env:
          CHROMIUM: google-chrome

      - name: Test (Windows and macOS)
        if: runner.os != 'Linux'
        run: cargo test --locked

      - name: Make the archive
        run: scripts/dist

      - name: Make the web page (Linux)
        if: runner.os == 'Linux'
        run: scripts/web target/dist/reprise.html

      - uses: actions/upload-artifact@v4
        with:
          name: reprise-${{ runner.os }}-${{ runner.arch }}
          path: target/dist/reprise*
          if-no-files-found: error
