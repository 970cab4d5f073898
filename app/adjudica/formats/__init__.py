"""Cutting files into blocks, reading blocks into tables, and editing them."""
