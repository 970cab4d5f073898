"""The state of a corpus and of its review."""
