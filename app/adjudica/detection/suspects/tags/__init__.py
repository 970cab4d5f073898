"""Suspects among tags, such as parts of speech, and the whole word that goes with a tag."""
