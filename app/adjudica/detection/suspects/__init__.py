"""Scores every occurrence's probability of being an error, from the corpus alone."""
