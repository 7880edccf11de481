"""Posting an accepted article to WordPress or dev.to."""
