"""What a request asks for, read in code from its own words. Both engines plan from this."""
