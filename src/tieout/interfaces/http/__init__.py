"""The HTTP door: the API, the web page and remote MCP."""
