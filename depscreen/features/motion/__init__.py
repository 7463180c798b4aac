"""Measures of wrist activity."""
