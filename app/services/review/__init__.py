"""The review loop: rankings, types in context, verdicts, decisions and precision@k."""
