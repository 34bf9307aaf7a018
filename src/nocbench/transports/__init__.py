"""Episodes over HTTP, MCP and SSH."""
