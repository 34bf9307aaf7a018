"""Running an agent on a suite, and storing the episodes."""
