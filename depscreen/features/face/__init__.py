"""Measures of a face track."""
