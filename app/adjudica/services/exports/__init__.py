"""Giving back the files, and reports on their review."""
