"""What the quote engine's planner and writer share: which sentences can be quoted, and what they are about."""
