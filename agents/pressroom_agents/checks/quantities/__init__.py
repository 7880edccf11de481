"""Whether the facts bear out a sentence's numbers. `tracing.py` is the way in."""
