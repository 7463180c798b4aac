"""Models of the voice."""
