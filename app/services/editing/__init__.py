"""Change sets: planning, making, showing and undoing them."""
