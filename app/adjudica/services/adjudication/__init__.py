"""Several annotations of one text: their agreement, and settling where they differ."""
