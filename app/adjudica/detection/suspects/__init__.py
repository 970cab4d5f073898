"""Estimates for every occurrence the probability that it is an error, from the corpus alone.

Start at `model.py`. `docs/suspects.md` lists the steps and their files.
"""
