"""Checking files against a decisions file, in a corpus's own CI."""
