"""Uploading and importing files, and deleting a corpus."""
