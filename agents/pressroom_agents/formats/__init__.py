"""An edition written out, a module for each format."""
