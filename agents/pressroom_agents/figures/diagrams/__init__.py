"""Diagrams: `layouts` draws chains and lists itself, and gives the rest to `graph`."""
