# Downloads the sources each week, and opens a pull request when their tables have changed.
# Copy it to .github/workflows/, set the repository variable COTEJO_GIT to the address of Cotejo's repository,
# and allow Actions to create pull requests.
name: Update the catalog

on:
  schedule:
    - cron: "17 6 * * 1"
  workflow_dispatch:
    inputs:
      as_of:
        description: The date of the revision (YYYY-MM-DD), for pages that print no newer one

permissions:
  contents: write
  pull-requests: write

concurrency: catalog-update

jobs:
  update:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: cargo install --locked --git "$COTEJO_GIT" cotejo
        env:
          COTEJO_GIT: ${{ vars.COTEJO_GIT }}
      - run: cotejo update --format github ${AS_OF:+--as-of "$AS_OF"}
        env:
          AS_OF: ${{ inputs.as_of }}
      - name: Open a pull request
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          if git diff --quiet; then exit 0; fi
          # The drift that this reports is the description of the pull request.
          cotejo check --format markdown > "$RUNNER_TEMP/changes.md" || true
          cotejo release --format github
          git switch -C catalog-update
          git add docs-src generated
          git -c user.name='github-actions[bot]' -c user.email='github-actions[bot]@users.noreply.github.com' commit -m 'Update the catalog'
          git push --force origin catalog-update
          if [ "$(gh pr list --head catalog-update --json number --jq length)" = 0 ]; then
            gh pr create --head catalog-update --title 'Update the catalog' --body-file "$RUNNER_TEMP/changes.md"
          else
            gh pr edit catalog-update --body-file "$RUNNER_TEMP/changes.md"
          fi
