"""The HTTP API. Every write goes through it, from the pages too. Each module has a `router`."""
