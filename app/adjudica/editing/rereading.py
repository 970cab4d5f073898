"""The tables of a corpus after some of its blocks have got other texts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby

import polars as pl

from adjudica.corpus.revising import revise
from adjudica.corpus.tables import Tables
from adjudica.formats.files import CorpusFile
from adjudica.formats.loading import read_blocks


def reread(
    tables: Tables,
    files: Sequence[CorpusFile],
    texts: Mapping[int, str],
    revision: int,
    block_revisions: Mapping[int, int] | None = None,
) -> Tables:
    """The tables at `revision`, in which the blocks in these rows have these texts.

    `block_revisions` say which revision last changed each, where that is not `revision` itself.
    Raises `Unreadable`.
    """
    if not texts:
        return replace(tables, revision=revision)
    blocks = sorted(texts)
    by_file = groupby(
        zip(tables.blocks["file"].gather(blocks), blocks, strict=True), lambda b: b[0]
    )
    reading = read_blocks(
        [replace(files[file], blocks=[texts[block] for _, block in own]) for file, own in by_file]
    )
    changed = {
        "block": blocks,
        "lines": [texts[block].count("\n") for block in blocks],
        "revision": [block_revisions[block] if block_revisions else revision for block in blocks],
    }
    return revise(tables, pl.DataFrame(changed).cast(pl.UInt32), reading, revision)


def without_words(tables: Tables) -> Tables:
    """The same files, blocks and layers, with every block empty."""
    return Tables(
        tables.files,
        tables.blocks,
        tables.sentences.clear(),
        tables.tokens.clear(),
        tables.layers,
        {name: rows.clear() for name, rows in tables.occurrences.items()},
        tables.problems.clear(),
        tables.revision,
    )
