"""Running without Docker: the embedded Redis, and the agents as child processes."""
