"""The figures in docs/benchmark.md. Each is a ratio of two measurements taken in the same run."""
