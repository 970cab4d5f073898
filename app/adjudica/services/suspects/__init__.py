"""Training suspects, and serving those of a stored corpus."""
