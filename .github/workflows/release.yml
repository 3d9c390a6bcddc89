name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  tests:
    uses: ./.github/workflows/tests.yml

  release:
    needs: tests
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    env:
      REPOSITORY: ${{ github.server_url }}/${{ github.repository }}
      TAG: ${{ github.ref_name }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: tests/run release "$REPOSITORY" --tag "$TAG"
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: >-
          gh release create "$TAG" "dist/$TAG"/* --verify-tag --title "Recámara $TAG"
          --notes "[What is new, and what to do when you upgrade]($REPOSITORY/blob/$TAG/CHANGELOG.md)"
