"""Files and reports on their way in and out."""
