"""The only code that talks to Redis. `keys.py` is the map."""
