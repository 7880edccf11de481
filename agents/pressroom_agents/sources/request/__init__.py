"""Reading, with no model, what a person's words ask for. The planner, the visual agent and the reviewer read alike."""
