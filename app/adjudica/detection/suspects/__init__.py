"""Scores every occurrence's chance of being an error, from the corpus alone."""
