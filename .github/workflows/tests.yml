name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  lint:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install -c .ci/constraints.txt -e ".[test,lint]"
      - run: ruff check .
      - run: ruff format --check .
      - run: mypy
      - run: mypy --platform win32
      - run: mypy --platform darwin
      - run: lint-imports

  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      # On Linux a test fails if its package is missing; elsewhere it skips.
      # The runner has Chromium and Firefox.
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends libpango-1.0-0 libpangoft2-1.0-0 \
            libharfbuzz-subset0 fonts-dejavu-core fonts-noto-color-emoji poppler-utils qpdf \
            fish zsh nginx-light webkit2gtk-driver xvfb
      - if: runner.os == 'macOS'
        run: brew install pango poppler qpdf
      - run: python -m pip install -c .ci/constraints.txt -e ".[test]"
      - run: python -m pytest -n auto -rs
