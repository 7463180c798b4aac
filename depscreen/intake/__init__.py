"""From many files to one person's `Session`: who is who, and what belongs together."""
