"""Work outside the queues: search, sentences, label pairs and guidelines."""
