"""SQL over a job's tables. A result is a table of facts, each with its units and the rows behind it."""
