"""Tables put into words. This is the only place that does so: a model queries them instead."""
