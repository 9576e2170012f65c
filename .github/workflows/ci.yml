name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile default && rustup default stable
      - run: .ci/run
      - run: .ci/tools
      - run: .ci/installed
      - run: .ci/peers
      - run: .ci/browser

  editors:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: rustup toolchain install stable --profile default && rustup default stable
      - run: .ci/editors

  macos:
    runs-on: macos-15
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile default && rustup default stable
      - run: cargo clippy --workspace --all-targets --locked -- -D warnings
      - run: cargo test --workspace --locked --no-fail-fast

  windows:
    runs-on: windows-2025
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile default && rustup default stable
      - run: cargo clippy --workspace --all-targets --locked -- -D warnings
      - run: .ci/windows-tests

  binary:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The binary needs a glibc as new as the one that it was built with, so these are the older images.
          - { target: x86_64-unknown-linux-gnu, os: ubuntu-22.04 }
          - { target: aarch64-unknown-linux-gnu, os: ubuntu-22.04-arm }
          - { target: aarch64-apple-darwin, os: macos-15 }
          - { target: x86_64-apple-darwin, os: macos-15 }
          - { target: x86_64-pc-windows-msvc, os: windows-2025 }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    timeout-minutes: 30
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --target "$TARGET" && rustup default stable
      # So that it runs without Visual C++'s redistributable.
      - if: runner.os == 'Windows'
        run: echo "RUSTFLAGS=-Ctarget-feature=+crt-static" >>"$GITHUB_ENV"
      - run: cargo build --release --locked --package cpjudge-runner --target "$TARGET"
      # runner/Cargo.toml gives `cargo binstall` these names.
      - if: runner.os == 'Windows'
        run: 7z a "judge-$TARGET.zip" "./target/$TARGET/release/judge.exe" LICENSE README.md
      - if: runner.os != 'Windows'
        run: |
          cp "target/$TARGET/release/judge" .
          tar -czf "judge-$TARGET.tar.gz" judge LICENSE README.md
      - uses: actions/upload-artifact@v4
        with:
          name: judge-${{ matrix.target }}
          path: judge-${{ matrix.target }}.*

  vsix:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci && npm run vsix
        working-directory: runner
      - uses: actions/upload-artifact@v4
        with:
          name: vsix
          path: runner/vscode/*.vsix

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [linux, editors, macos, windows, binary, vsix]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft judge-* ./*.vsix
        env:
          GH_TOKEN: ${{ github.token }}
