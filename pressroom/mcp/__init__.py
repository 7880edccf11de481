"""Pressroom as tools for an MCP client."""
