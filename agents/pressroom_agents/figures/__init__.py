"""Drawing charts, diagrams and backgrounds."""
