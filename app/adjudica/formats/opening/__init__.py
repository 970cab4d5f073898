"""From paths and uploads to texts of a known format."""
