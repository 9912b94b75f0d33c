"""Benchmarks. `make bench` runs them all; docs/limits.md has the method and the figures."""
