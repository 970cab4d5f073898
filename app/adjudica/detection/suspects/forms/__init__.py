"""Suspects among lemmas and bundles of features."""
