"""From a transcript to what was said in it, and by whom."""
