"""The visual agent. `duty.py` says when it acts and what it does; `prompts/` holds what it asks a model."""
