"""Tables too large to hold as rows. Our reader decides what they are from specimens, and DuckDB applies that."""
