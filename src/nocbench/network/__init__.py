"""The IP simulator. It knows nothing of tasks, tickets or labels."""

SIMULATOR_VERSION = 2
"""Raised with any change to what a command prints. Runs record it, and resume and `compare` check it."""
