"""A team's notes on its labels, with pinned examples."""
