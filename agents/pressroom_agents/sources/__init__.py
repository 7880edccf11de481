"""From a brief and its files to numbered facts: intake, readers, tables, retrieval."""
