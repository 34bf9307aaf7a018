"""A Linux host."""
