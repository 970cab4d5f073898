"""Every method of ranking types. Each is the `METHOD` of the module of its name."""

NAMES = (
    "discrepancy",
    "entropy",
    "context",
    "variation",
    "anomaly",
    "bigrams",
    "cross-layer",
    "rules",
    "random",
)
DEFAULT = "discrepancy"
OPENING = "context"
"""What the pages open on: the ranking that measures best."""
