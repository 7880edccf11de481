"""A batch: `rows.py` chooses the rows and plans it, and `members.py` makes a job for each."""
