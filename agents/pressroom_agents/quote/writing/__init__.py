"""The writer without a model: it sets a section's facts as paragraphs, lists and tables."""
