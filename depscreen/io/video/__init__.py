"""Pictures from videos and photos, and the faces in them."""
