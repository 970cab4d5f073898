"""An in-memory cache of what can be recomputed, with a limit on its size."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Mapping, MutableMapping
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import polars as pl

from adjudica.corpus.tables import Tables

ALWAYS_KEPT = 8
"""The latest entries stay whatever their size: one screen needs about so many at once."""
MOST_ENTRIES = 500

Value = TypeVar("Value")


class Cache:
    """When it is full, the least recently used entries are dropped."""

    def __init__(self, most_bytes: int) -> None:
        self._most_bytes = most_bytes
        self._entries: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._lock = threading.Lock()
        self._key_locks: MutableMapping[Hashable, threading.Semaphore] = WeakValueDictionary()

    def peek(self, key: Hashable) -> Any:
        """The value, or None."""
        with self._lock:
            if key not in self._entries:
                return None
            self._entries.move_to_end(key)
            return self._entries[key][0]

    def get(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        return self.update(key, lambda old: compute() if old is None else old)

    def update(self, key: Hashable, revise: Callable[[Any], Value]) -> Value:
        """Store `revise(value or None)`. Threads take turns at a key, so no work is done twice."""
        with self._lock:
            key_lock = self._key_locks.setdefault(key, threading.Semaphore())
        with key_lock:
            old = self.peek(key)
            new = revise(old)
            if new is not old:
                self._put(key, new)
            return new

    def _put(self, key: Hashable, value: object) -> None:
        size = size_in_bytes(value)
        with self._lock:
            self._entries[key] = value, size
            self._entries.move_to_end(key)
            while len(self._entries) > ALWAYS_KEPT and (
                len(self._entries) > MOST_ENTRIES
                or sum(size for _, size in self._entries.values()) > self._most_bytes
            ):
                self._entries.popitem(last=False)


def size_in_bytes(value: object) -> int:
    """The bytes in a value's tables and arrays. `Tables` that it refers to count on their own."""
    if isinstance(value, pl.DataFrame | pl.Series):
        return int(value.estimated_size())
    if is_dataclass(value):
        parts = [getattr(value, field.name) for field in fields(value)]
    elif isinstance(value, Mapping):
        parts = list(value.values())
    elif isinstance(value, tuple):
        parts = list(value)
    else:
        return int(getattr(value, "nbytes", 0))
    return sum(size_in_bytes(part) for part in parts if not isinstance(part, Tables))
