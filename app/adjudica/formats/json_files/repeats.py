"""Files that repeat a task, once for each of its annotations, as Label Studio's JSON-MIN does.

The objects of one task share a block, so that its text is read once. An empty block stands in for
each repeat, so that a block's number is still its object's place in the file.
"""

import re
from collections.abc import Callable, Hashable
from itertools import groupby

from adjudica.formats.json_files import json_text
from adjudica.formats.json_files.json_text import Record
from adjudica.formats.splicing import cut_at

REPEATS = "adjudica:repeats"
"""The key under which a task's objects are gathered in memory. It is never written."""

_BETWEEN_OBJECTS = re.compile(r"[ \t\r\n,]*")


def join_repeats(blocks: list[str], task_of: Callable[[Record], Hashable]) -> list[str]:
    """From blocks of one object each. `task_of` is equal for the objects of one task."""
    joined = []
    for _, run in groupby(blocks, lambda block: task_of(json_text.load(block)[0])):
        own = list(run)
        joined += ["".join(own), *[""] * len(own[1:])]
    return joined


def split_repeats(block: str) -> list[str]:
    """A block in pieces of one object each."""
    text, starts = json_text.decodable(block), []
    start = json_text.record_start(text)
    while text.startswith("{", start):
        starts.append(start)
        start = json_text.past(_BETWEEN_OBJECTS, text, json_text.decode(text, start)[1])
    return cut_at(block, starts[1:])
