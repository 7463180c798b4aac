"""Measures of the participant's voice."""
