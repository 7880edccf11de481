"""Printed pages, from a PDF or a scan: structure read from where words and rules stand."""
