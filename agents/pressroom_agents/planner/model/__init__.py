"""Planning with a model. It chooses among numbered sources; code turns its choices into facts."""
