name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  linux-and-windows:
    runs-on: ubuntu-latest
    # Its glibc is the oldest that the Linux packages run on.
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD"
      - run: apt-get update && apt-get install --yes libasound2 gcc-mingw-w64-x86-64-win32 zip
      - run: rustup target add wasm32-unknown-unknown x86_64-pc-windows-gnu
      - run: packaging/build
      - run: target/release/bolo match --seed 1 --time-limit 1m
      - uses: actions/upload-artifact@v4
        with:
          name: linux-and-windows
          path: target/dist
          if-no-files-found: error

  try-on-windows:
    needs: linux-and-windows
    runs-on: windows-latest
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: linux-and-windows
      - run: Expand-Archive (Get-Item *-windows-*.zip) unpacked
      - run: '& (Get-Item unpacked/*/bolo.com) match --seed 1 --time-limit 1m'

  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup default stable && rustup update stable
      - run: rustup target add wasm32-unknown-unknown
      - run: packaging/macos
      - run: target/release/bolo match --seed 1 --time-limit 1m
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: target/dist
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
      - run: rustup target add wasm32-unknown-unknown x86_64-pc-windows-gnu aarch64-apple-darwin
      - run: .ci/run

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [try-on-windows, macos, check]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes "See CHANGELOG.md."
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
