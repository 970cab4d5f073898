"""What reviewers say without changing the text: verdicts, decisions, flags, and rounds."""
