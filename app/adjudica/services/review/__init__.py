"""The review loop: rankings, types, search hits and sentences, and precision@k."""
