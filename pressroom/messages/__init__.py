"""Errors, stop reasons, remarks and problems in the reader's language."""
