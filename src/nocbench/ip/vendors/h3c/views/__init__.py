"""Comware's configuration mode."""
