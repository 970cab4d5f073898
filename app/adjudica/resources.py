"""Where the files that are not Python lie."""

from pathlib import Path

_PACKAGE = Path(__file__).parent


def resource(name: str) -> Path:
    """A top-level folder of the checkout. A wheel carries it inside the package."""
    return _PACKAGE / name if (_PACKAGE / name).exists() else _PACKAGE.parents[1] / name
