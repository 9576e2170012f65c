# Once the draft of a release is published, so are the crates. It needs the secret CARGO_REGISTRY_TOKEN.
name: Publish

on:
  release:
    types: [published]

permissions:
  contents: read

jobs:
  crates:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      # `cargo binstall` looks for the release's binaries below this address.
      - run: sed -i "/^\[package\]/a repository = \"$GITHUB_SERVER_URL/$GITHUB_REPOSITORY\"" Cargo.toml runner/Cargo.toml
      - run: cargo publish --workspace --locked --allow-dirty
        env:
          CARGO_REGISTRY_TOKEN: ${{ secrets.CARGO_REGISTRY_TOKEN }}
