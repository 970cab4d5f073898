"""Taking a change out of a block that has been changed again since."""

from collections import Counter
from collections.abc import Callable, Sequence

import polars as pl

from adjudica.corpus.errors import Unreadable
from adjudica.corpus.occurrences import per_word
from adjudica.corpus.reading import Reading
from adjudica.services.changes.diffs import cells_of, lines_of, opcodes
from adjudica.services.corpora import OpenCorpus
from adjudica.services.tables import read_stored
from adjudica.store.blocks import StoredBlock

Split = Callable[[str], list[str]]


class Clash(Exception):
    """Both changes touch the same thing."""


def merge(base: str, one: str, other: str, splits: Sequence[Split] = (lines_of, cells_of)) -> str:
    """Both changes to `base`: line by line, and cell by cell within a line that both touch."""
    if not splits:
        raise Clash
    items = splits[0](base)
    changes = sorted(
        (start, end, "".join(side[new_start:new_end]))
        for side in map(splits[0], (one, other))
        for _, start, end, new_start, new_end in opcodes(items, side)
    )
    merged: list[str] = []
    previous = None
    at = 0
    for start, end, text in changes:
        if (start, end) == previous:
            merged[-1] = merge("".join(items[start:end]), merged[-1], text, splits[1:])
        elif start < at:
            return merge(base, one, other, splits[1:])
        else:
            merged += [*items[at:start], text]
        previous, at = (start, end), end
    return "".join([*merged, *items[at:]])


def check_merges(
    corpus: OpenCorpus, blocks: Sequence[StoredBlock], versions: Sequence[tuple[str, str, str]]
) -> None:
    """Cells that merge cleanly can still mean something new, so the annotation itself is compared.

    Each block has its text before the change, after it, and with it taken out again.
    """

    def facts(texts: Sequence[str]) -> Counter[object]:
        own = [block._replace(text=text) for block, text in zip(blocks, texts, strict=True)]
        return _facts(read_stored(corpus, own))

    try:
        before, after, merged = map(facts, zip(*versions, strict=True))
    except Unreadable as error:
        raise Clash from error
    current = facts([block.text for block in blocks])
    if not after - before <= current or merged != current - (after - before) + (before - after):
        raise Clash


def _facts(reading: Reading) -> Counter[object]:
    block, place = reading.tokens["block"], reading.tokens["place"]
    facts = Counter[object](reading.problems.select("block", "cause").iter_rows())
    for layer, rows in reading.occurrences.items():
        described = rows.select(
            "label",
            block=block.gather(rows["token"]),
            places=per_word(rows, place).cast(pl.List(pl.String)).list.join("."),
            anchor=place.gather(rows["anchor"]) if "anchor" in rows else None,
        )
        facts.update((layer.name, *row) for row in described.iter_rows())
    return facts
