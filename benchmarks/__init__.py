"""Measurements. Each prints ratios taken in one run; docs/benchmarks.md has the method and the figures."""
