"""`pressroom serve`: the page, its API and MCP over HTTP, behind one guard. docs/web.md is the guide."""
