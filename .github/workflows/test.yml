name: test

on:
  push:
  pull_request:
  schedule:
    - cron: "17 5 * * 1" # weekly, because new versions of packages break old courses

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
    container: python:${{ matrix.python }}-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run # the linters, and the tests with every extra
