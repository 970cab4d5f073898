"""Working through batches of text on several cores. NumPy and Polars let go of the interpreter."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

MOST_THREADS = 4
"""More gain little, and each holds a batch in memory."""

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_threads(work: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    """The results in order. What has not begun when the caller stops is never begun."""
    if len(items) < 2:
        yield from map(work, items)
        return
    with ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_THREADS)) as threads:
        yield from threads.map(work, items)
