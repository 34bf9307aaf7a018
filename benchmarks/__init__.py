"""Timed comparisons. Each figure is a ratio of two measurements from one run. See docs/performance.md."""
