"""A video or a photo → each face in it, with its pose, gaze and action units."""
