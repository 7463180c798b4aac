"""From the models' evidence to a probability, a decision and the result."""
