"""What the formats share whose spans stand apart from their words."""
