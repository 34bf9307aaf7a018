"""Tasks, episodes and transcripts: what every kind of task and every agent has in common."""
