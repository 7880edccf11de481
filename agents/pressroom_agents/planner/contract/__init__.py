"""From a brief to its contract. The model reads (`reading.py`), and code verifies and settles (`briefing.py`)."""
