name: Test and build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  app:
    strategy:
      fail-fast: false
      matrix:
        # A Linux bundle runs only on systems as new as the one that built it.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Check, test, build and try
        if: runner.os == 'Linux'
        run: bash .ci/run
      - name: Test, build and try
        if: runner.os != 'Linux'
        run: |
          python -m pip install uv
          python -m uv run pytest
          python -m uv build --wheel
          python -m uv run --isolated --no-dev --group bundle .packaging/build.py
          python -m uv run pytest tests/packaging
      - uses: actions/upload-artifact@v4
        with:
          name: gd-explorer-${{ runner.os }}
          path: dist/gd*
          if-no-files-found: error
