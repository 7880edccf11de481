"""The few forms of words by which a brief for text is read when there is no model."""
