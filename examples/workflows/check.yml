# The gate: fails a pull request whose docs and generated files have drifted apart.
# Copy it to .github/workflows/, and set the repository variable COTEJO_GIT to the address of Cotejo's repository.
name: Check the catalog

on:
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - id: program
        uses: actions/cache@v4
        with:
          path: ~/.cargo/bin/cotejo
          key: cotejo-${{ vars.COTEJO_GIT }}
      - if: steps.program.outputs.cache-hit != 'true'
        run: cargo install --locked --git "$COTEJO_GIT" cotejo
        env:
          COTEJO_GIT: ${{ vars.COTEJO_GIT }}
      - run: cotejo check --format github
      - if: failure()
        run: cotejo check --format markdown >> "$GITHUB_STEP_SUMMARY" || true
