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
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile default && rustup default stable
      - run: .ci/run
      - run: .ci/peers
      - run: .ci/browser

  macos:
    runs-on: macos-15
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile default && rustup default stable
      - run: cargo clippy --workspace --all-targets --locked -- -D warnings
      - run: cargo test --workspace --locked --no-fail-fast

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
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --target "$TARGET" && rustup default stable
      - run: cargo build --release --locked --package cpjudge-runner --target "$TARGET"
      - run: |
          cp "target/$TARGET/release/judge" .
          tar -czf "judge-$TARGET.tar.gz" judge LICENSE README.md
      - uses: actions/upload-artifact@v4
        with:
          name: judge-${{ matrix.target }}
          path: judge-*.tar.gz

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
    needs: [linux, macos, binary, vsix]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft judge-*.tar.gz ./*.vsix
        env:
          GH_TOKEN: ${{ github.token }}
