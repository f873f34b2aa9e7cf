# Builds the packages on each system, installs them in an empty place, and uses them.
# It publishes nothing: the packages are kept as the run's artifacts.
name: Package

on:
  push:
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

env:
  # The oldest Rust that Cargo.toml claims.
  RUSTUP_TOOLCHAIN: "1.94"
  PYTHONUTF8: "1"
  PROFILE: ${{ github.event_name == 'pull_request' && 'dev' || 'release' }}

jobs:
  native:
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    steps:
      # The tests compare bytes, so their files must keep their line ends.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: python tools/package wheels archives try --target ${{ matrix.target }} --profile "$PROFILE"
      - uses: actions/upload-artifact@v4
        with:
          name: part-${{ matrix.target }}
          path: dist/tureen-*
          if-no-files-found: error
      - run: cargo test --locked --lib -p tureen-core -p tureen-cli

  portable:
    name: source and npm
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: "22"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - run: tools/package sdist npm try
      - run: pipx run --spec ./dist/tureen-*.tar.gz tureen --version
      - uses: actions/upload-artifact@v4
        with:
          name: part-portable
          path: dist/tureen-*
          if-no-files-found: error

  collect:
    name: checksums
    needs: [native, portable]
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: part-*
          path: dist
          merge-multiple: true
      - run: sha256sum tureen-* > SHA256SUMS
        working-directory: dist
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist
