"""Find, load and save suites."""
