name: CI

on:
  pull_request:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  # Linters, `cargo doc`, cargo-deny, all tests and the installs. The script pins its own tools.
  linux:
    runs-on: ubuntu-24.04
    container: rust:1.95.0-bookworm
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-version: 2.3.2-0
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run
      # The advisories come from the network, so the script leaves them out.
      - run: target/tools/conda/bin/cargo-deny --locked check advisories

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-15, windows-2025]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: rustup toolchain install --profile minimal --component clippy,rustfmt 1.95.0
      - run: cargo test --locked

  site:
    if: github.ref == 'refs/heads/main'
    needs: [linux, other-systems]
    permissions:
      contents: read
      pages: write
      id-token: write
    uses: ./.github/workflows/pages.yml
