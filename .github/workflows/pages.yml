# Publishes generated/site/ on GitHub Pages. It needs no Cotejo, so any project can copy it.
# Call it from a job that `needs` your checks, as ci.yml does, so that only a sound site goes out.
name: Publish the reference

on:
  workflow_call:

permissions:
  contents: read
  pages: write
  id-token: write

jobs:
  publish:
    runs-on: ubuntu-24.04
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/upload-pages-artifact@v4
        with:
          path: generated/site
      - id: deployment
        uses: actions/deploy-pages@v4
