"""Models of what was said."""
