"""Charts: `mapping` and `pointing` read the values, `frame` sets the titles, and each kind is a module."""
