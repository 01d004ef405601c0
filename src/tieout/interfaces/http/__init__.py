"""The HTTP interface: the API, the web page and remote MCP."""
