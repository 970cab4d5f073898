"""What is wrong by rule: a corpus's problems, and checking files against a decisions file."""
