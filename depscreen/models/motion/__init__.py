"""Models of wrist activity."""
