"""The command line: a thin view of the Python API. Results go to standard output, and progress to standard error."""
