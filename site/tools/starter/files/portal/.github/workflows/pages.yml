# Publishes the portal on GitHub Pages. First choose "GitHub Actions" as the source, in Settings > Pages.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  deploy:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
        with:
          lfs: true
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
          cache: false
      # A saved cache never changes, so each run saves a new one and starts from the latest.
      - uses: actions/cache@v5
        with:
          path: |
            ~/.cache/playsite
            ~/.cache/go-build
            ~/go/pkg/mod
          key: playsite-${{ github.run_id }}
          restore-keys: playsite-
      - id: pages
        uses: actions/configure-pages@v5
      - name: Install the packages of npm projects
        run: |
          find . -name node_modules -prune -o -name package.json -exec sh -c 'cd "${0%/*}" && npm install --ignore-scripts' {} \;
      - name: Install Playsite
        run: |
          git clone --depth 1 --branch main https://github.com/playsite/playsite "$RUNNER_TEMP/playsite"
          make -C "$RUNNER_TEMP/playsite" install
      - run: site build . --base-url "$BASE_URL"
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: public
          include-hidden-files: true
      - id: deploy
        uses: actions/deploy-pages@v5
