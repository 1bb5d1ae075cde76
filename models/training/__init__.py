"""Rebuilds the networks from rendered scenes; see models/README.md."""

import os

# Each worker process has one core. This must be said before NumPy and PyTorch load.
os.environ.setdefault("OMP_NUM_THREADS", "1")
