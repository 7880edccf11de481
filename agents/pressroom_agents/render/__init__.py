"""From text and figures to what people read: one parse, proofreading, charts, diagrams, formats."""
