"""Other people's tools: MCP servers and the business's own Python."""
