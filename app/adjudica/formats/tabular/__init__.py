"""What the formats with one word on each line share: one vectorised reader, and one editor."""
