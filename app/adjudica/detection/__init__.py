"""Pure functions from tables to tables. They know no format, database or request."""
