"""Suspects among spans: wrong labels, wrong boundaries, and spans that were missed."""
