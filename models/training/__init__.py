"""Rebuilds the networks from rendered scenes; see models/README.md."""
