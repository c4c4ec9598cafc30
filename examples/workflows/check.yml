# The gate: fails a pull request whose docs and generated files have drifted apart.
#
# Copy it to .github/workflows/, and set two repository variables, which update.yml shares:
# COTEJO_REPOSITORY, the OWNER/NAME of Cotejo's repository, and COTEJO_VERSION, a release's tag.
name: Check the catalog

on:
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      # `uses` takes no variables, so the action is checked out first.
      - uses: actions/checkout@v6
        with:
          repository: ${{ vars.COTEJO_REPOSITORY }}
          ref: ${{ vars.COTEJO_VERSION }}
          path: .cotejo-action
      - uses: ./.cotejo-action
        with:
          repository: ${{ vars.COTEJO_REPOSITORY }}
          version: ${{ vars.COTEJO_VERSION }}
