"""Pressroom."""
