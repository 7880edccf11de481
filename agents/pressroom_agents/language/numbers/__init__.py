"""Numbers in prose: what each is worth, and all that its sentence says about it."""
