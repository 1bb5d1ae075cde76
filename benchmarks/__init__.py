"""Benchmarks and long proofs. Run each as `python -m benchmarks.NAME`."""
