"""With no model, code chooses the chart for a table."""
