# A tag such as v0.1.0 makes a draft release: a binary for each system, the games, the free ROMs and
# the VS Code extension.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, name: linux-x86_64 }
          - { os: windows-latest, name: windows-x86_64 }
          - { os: macos-latest, name: macos-arm64 }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
      - run: rustup default 1.95
      - run: tools/release "gavial-$GITHUB_REF_NAME-${{ matrix.name }}" dist
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: dist/*

  extension:
    runs-on: ubuntu-latest
    defaults:
      run:
        working-directory: tools/vscode
    steps:
      - uses: actions/checkout@v6
      - run: npm ci --ignore-scripts
      - run: npm run package -- --out gavial.vsix
      - uses: actions/upload-artifact@v7
        with:
          name: extension
          path: tools/vscode/gavial.vsix

  publish:
    needs: [build, extension]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: built
      # The games and the ROMs are the same bytes on every system.
      - run: |
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes \
            built/*/*.tar.gz built/extension/gavial.vsix built/linux-x86_64/{games.dsk,games.cdt,*.rom}
        env:
          GH_TOKEN: ${{ github.token }}
