"""How long work tells its caller that it is getting on."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""Takes the share that is done, from 0 to 1. It raises to cancel the work."""


def silent(share: float) -> None:
    """For callers that show no progress."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    return lambda share: progress(start + share * (end - start))
