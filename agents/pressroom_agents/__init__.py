"""The four agents, and the libraries they share."""
