"""A question gets rows of a table or the closest passages, and is told whether they are a sure match."""
