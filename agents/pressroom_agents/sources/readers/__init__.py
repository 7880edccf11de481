"""One reader a format. Each turns bytes into blocks."""
