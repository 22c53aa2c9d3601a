name: Test and bundle

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Lint, install the wheel, and test
        if: runner.os == 'Linux'
        run: .ci/run
      - name: Install Poppler, which reads the PDFs back
        if: runner.os == 'macOS'
        run: brew install poppler
      - name: Install Poppler, which reads the PDFs back
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          & "$env:CONDA\Scripts\conda.exe" create --yes --quiet --prefix "$env:RUNNER_TEMP\poppler" --override-channels --channel conda-forge poppler
          Add-Content $env:GITHUB_PATH "$env:RUNNER_TEMP\poppler\Library\bin"
      - name: Test
        if: runner.os == 'macOS'
        run: python packaging/run.py test
      # Git's bash would put its own pdftotext, which is not Poppler's, first on the PATH.
      - name: Test
        if: runner.os == 'Windows'
        shell: pwsh
        run: python packaging/run.py test

  bundle:
    strategy:
      fail-fast: false
      matrix:
        # A Linux bundle runs on systems no older than the one that built it.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install the libraries that Qt needs, and those that the bundle carries
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq --no-install-recommends libgl1 libegl1 libxkbcommon0 libfontconfig1 libdbus-1-3 \
            libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-render-util0 libxcb-util1 fonts-dejavu-core
      - run: python packaging/bundle.py
      - uses: actions/upload-artifact@v4
        with:
          name: garou-desk-${{ runner.os }}
          path: dist/garou-desk-*
          if-no-files-found: error
