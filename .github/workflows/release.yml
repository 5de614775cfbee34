# On a tag such as v1.1.0: tests, publishes what `make dist` writes as a release, and the Studio as a page.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    container: node:20-bookworm # Debian 12, whose compilers the project is tested with
    steps:
      - uses: actions/checkout@v4
      - name: Check that the tag is the version
        run: grep -F "SKM_VERSION \"${GITHUB_REF_NAME#v}\"" include/skirmish/common.h
      - run: apt-get update -qq && apt-get install -y -qq python3-venv
      - run: make test
      - run: make dist
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: build/dist
      - run: mkdir build/page && cp build/skirmish.html build/page/index.html
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build/page

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: dist
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  page:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
