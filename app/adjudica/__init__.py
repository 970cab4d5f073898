"""Adjudica finds annotation errors in linguistic corpora and lets people fix them."""
