"""One file for each method of ranking types."""
