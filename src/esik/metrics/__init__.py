"""How good is a classifier? Metrics from labels, metrics from scores, and their uncertainty."""
