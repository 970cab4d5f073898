"""Turning repairs into new blocks and tables, with no database. Start at `draft.py`."""
