name: Build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: windows-latest
          - os: macos-latest
          - os: ubuntu-latest
            display: xvfb-run --auto-servernum --server-args='-screen 0 1920x1200x24'
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm

      - name: Keep the models outside the checkout
        run: echo "WORDCLOCK_HOME=$RUNNER_TEMP/wordclock" >>"$GITHUB_ENV"
      - uses: actions/cache@v4
        with:
          path: ${{ runner.temp }}/wordclock/models
          key: models-${{ runner.os }}-${{ hashFiles('native-models/**/catalogue.ts') }}
      - name: Allow user namespaces, for Chromium's sandbox and the full-disk test
        if: runner.os == 'Linux'
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0

      - run: npm ci
      - run: npm run lint
      - run: npm run typecheck
      - run: npm test
      - run: ${{ matrix.display }} npm run test:e2e
      - run: ${{ matrix.display }} npm run test:packages

      - run: npm run dist
        if: ${{ !cancelled() }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: Wordclock-${{ runner.os }}
          path: |
            release/Wordclock-*.exe
            release/Wordclock-*.dmg
            release/Wordclock-*.tar.gz
          if-no-files-found: error
