# The checks that are too slow for every push.
name: weekly

on:
  schedule:
    - cron: "47 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          # The image "3" has the newest Python.
          - { image: "3.13-bookworm", command: python -m tools.faults }
          - { image: "3.11-bookworm", command: python -m tools.try_install --lowest }
          - { image: "3", command: python -m tools.try_install }
          - { image: "3", command: python -m tools.wheels }
          - { image: "3", command: bash .ci/run }
    container: python:${{ matrix.image }}
    steps:
      - uses: actions/checkout@v7
      - run: apt-get update -qq && apt-get install -y -qq chromium-headless-shell fonts-noto-cjk
        env:
          DEBIAN_FRONTEND: noninteractive
      - run: python -m pip install -e ".[test]" uv
      - run: ${{ matrix.command }}
