"""Outside agent programs, each episode in a sandbox of its own."""
