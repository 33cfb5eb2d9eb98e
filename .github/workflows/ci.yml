name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch: # It has no base, so it runs every job.

permissions:
  contents: read

# A push tests only what it changed, so a later one must not cancel it.
concurrency:
  group: ${{ github.event_name == 'pull_request' && github.ref || github.run_id }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  select:
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    outputs:
      jobs: ${{ steps.select.outputs.jobs }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - id: select
        run: |
          jobs=$(python3 -m tools.affected "$BASE")
          echo "jobs=$jobs" | tee -a "$GITHUB_OUTPUT"
        env:
          BASE: ${{ github.event.pull_request.base.sha || github.event.before }}

  nox:
    name: ${{ matrix.session }} on ${{ matrix.os }}, Python ${{ matrix.python }}
    needs: select
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        include: ${{ fromJSON(needs.select.outputs.jobs) }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # The release session takes the last release from the history.
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'Linux' && !contains(fromJSON('["lint", "types", "layers", "docs"]'), matrix.session)
        run: |
          .ci/install-system
          echo TUSSOCK_REQUIRE_SYSTEM=1 >> "$GITHUB_ENV"
      - run: pip install "nox[uv]"
      - run: nox --error-on-missing-interpreters -s "$SESSION"
        env:
          SESSION: ${{ matrix.session }}

  # The matrix differs from one change to the next, so this is the job for a branch rule to require.
  passed:
    if: always()
    needs: nox
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    steps:
      - run: test "$RESULT" = success
        env:
          RESULT: ${{ needs.nox.result }}
