"""Finding words by a query: its text is parsed, matched on the tables, and read on a layer."""
