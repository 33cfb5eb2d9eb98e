name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  # The matrix is nox's own list, so a new package needs no change here.
  list:
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    outputs:
      checks: ${{ steps.list.outputs.checks }}
      tests: ${{ steps.list.outputs.tests }}
      newest: ${{ steps.list.outputs.newest }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install nox
      - id: list
        run: |
          nox -l --json | jq -r '
            (.[] | select(.name == "newest") | .python) as $newest
            | map(select(.name != "wheels" and .name != "newest") | .session)
            | map(select(test("^(isolated|integration|shipping|release|corpus)"))) as $tests
            | "tests=\($tests)", "checks=\(. - $tests)", "newest=\($newest)"
          ' | tee -a "$GITHUB_OUTPUT"

  check:
    name: ${{ matrix.session }}
    needs: list
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    strategy:
      fail-fast: false
      matrix:
        session: ${{ fromJSON(needs.list.outputs.checks) }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install nox
      - run: nox -s "$SESSION"
        env:
          SESSION: ${{ matrix.session }}

  test:
    name: ${{ matrix.session }} on ${{ matrix.os }}
    needs: list
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        session: ${{ fromJSON(needs.list.outputs.tests) }}
        os: [ubuntu-24.04, macos-latest, windows-latest]
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # The release session takes the last release from the history.
      - uses: actions/setup-python@v5
        with:
          # The oldest Python that is supported on Linux, and a recent one elsewhere.
          python-version: ${{ runner.os == 'Linux' && '3.11' || '3.13' }}
      - if: runner.os == 'Linux'
        run: |
          .ci/install-system
          echo TUSSOCK_REQUIRE_SYSTEM=1 >> "$GITHUB_ENV"
      - run: pip install nox
      - run: nox -s "$SESSION"
        env:
          SESSION: ${{ matrix.session }}

  newest:
    name: newest Python on ${{ matrix.os }}
    needs: list
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-latest, windows-latest]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ needs.list.outputs.newest }}
      - if: runner.os == 'Linux'
        run: |
          .ci/install-system
          echo TUSSOCK_REQUIRE_SYSTEM=1 >> "$GITHUB_ENV"
      - run: pip install nox
      - run: nox --error-on-missing-interpreters -s newest
