"""Models of the face."""
