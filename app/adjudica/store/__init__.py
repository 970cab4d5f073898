"""The database: only what cannot be recomputed."""
