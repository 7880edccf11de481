"""The one parse of a text, and proofreading."""
