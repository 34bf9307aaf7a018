"""nocbench in other tools: exports, training with TRL, and tasks for Inspect AI."""
