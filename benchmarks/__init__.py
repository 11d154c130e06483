"""Measurements: `python -m benchmarks` for speed, and `python -m benchmarks.NAME` for the rest."""
