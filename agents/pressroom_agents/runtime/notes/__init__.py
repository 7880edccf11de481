"""Notes and rules, read in code: as instructions to follow, and as wishes to compare with each other."""
