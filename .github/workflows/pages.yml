# Publishes generated/site/ on GitHub Pages. It needs no Cotejo, so any project can copy it as it is.
name: Publish the reference

on:
  push:
    branches: [main]
    paths: [generated/site/**]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/upload-pages-artifact@v3
        with:
          path: generated/site
      - id: deployment
        uses: actions/deploy-pages@v4
