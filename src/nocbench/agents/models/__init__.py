"""Our own agent loop, for models behind Chat Completions or Messages."""
