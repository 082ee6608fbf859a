name: Build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup default stable && rustup update stable
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes libasound2 && packaging/build
      - if: runner.os != 'Linux'
        run: cargo build --release --locked
      - run: target/release/bolo match --seed 1 --time-limit 1m
      - uses: actions/upload-artifact@v4
        with:
          name: bolo-${{ runner.os }}
          path: ${{ runner.os == 'Linux' && 'target/dist' || runner.os == 'Windows' && 'target/release/bolo.exe' || 'target/release/bolo' }}
          if-no-files-found: error

  check:
    runs-on: ubuntu-latest
    container:
      image: rust:1.95-bookworm
      # Some tests make network namespaces.
      options: --privileged
    steps:
      - uses: actions/checkout@v4
      - run: rustup component add clippy rustfmt
      - run: rustup target add wasm32-unknown-unknown
      - run: .ci/run
