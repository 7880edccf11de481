"""The engine for jobs with no model: it selects the sources' own sentences and puts tables into words."""
