"""From a goal and a table or passage to a chart's points, whichever engine chooses."""
