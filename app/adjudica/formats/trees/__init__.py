"""What the formats of constituent trees share."""
