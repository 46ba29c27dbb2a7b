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

jobs:
  test-and-lint:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    container:
      image: debian:12
      # The tests stop services that have left their parent, and something must reap them.
      options: --init
    env:
      CCACHE_DIR: /var/cache/ci/ccache
      CCACHE_MAXSIZE: 500M
      XDG_CACHE_HOME: /var/cache/ci/xdg
      npm_config_cache: /var/cache/ci/npm
    steps:
      - name: Install what checkout and cache need
        run: |
          apt-get update -q
          apt-get install -q -y --no-install-recommends ca-certificates git zstd

      - uses: actions/checkout@v4
        with:
          persist-credentials: false

      # The tests' dev servers need a later Node.js than Debian's.
      - uses: actions/setup-node@v4
        with:
          node-version: 22

      - name: Restore the caches of ccache, npm and clang-tidy
        id: caches
        uses: actions/cache/restore@v4
        with:
          path: /var/cache/ci
          key: debian-12-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: debian-12-

      - run: bash .ci/run

      - name: Save the caches
        if: ${{ !cancelled() }}
        uses: actions/cache/save@v4
        with:
          path: /var/cache/ci
          key: ${{ steps.caches.outputs.cache-primary-key }}

      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: scratch
          path: .scratch/
          include-hidden-files: true
          if-no-files-found: ignore

  macos:
    runs-on: macos-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false

      - name: Install the formula's dependencies
        run: sed -n 's/^ *depends_on "\([^"]*\)".*/\1/p' packaging/visual-intent.rb | xargs brew install catch2 b3sum

      - name: Build, and run the unit tests
        run: |
          npm ci
          cmake --preset release -DCMAKE_PREFIX_PATH="$(brew --prefix)"
          cmake --build --preset release
          build/release/unit-tests
