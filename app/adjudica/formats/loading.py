"""Reading the blocks of many files into one set of tables."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import polars as pl

from adjudica.corpus import schemas
from adjudica.corpus.errors import MOST_FAULTS, Fault, Unreadable
from adjudica.corpus.progress import Progress, part_of, silent
from adjudica.corpus.reading import Reading, join_readings
from adjudica.corpus.tables import Tables
from adjudica.formats.base import BATCH_CHARACTERS, ReadOptions, UnreadableBlocks, Wanted
from adjudica.formats.files import CorpusFile, open_files
from adjudica.formats.opening.sources import gather
from adjudica.formats.registry import format_named
from adjudica.formats.threads import in_threads
from adjudica.formats.traits import with_traits

# NumPy and Polars release the interpreter, so two batches can be read at the same time


@dataclass
class _Batch:
    """Blocks of one dialect, each with its file and its number there."""

    origins: list[tuple[CorpusFile, int]] = field(default_factory=list)
    size: int = 0

    def read(self, wanted: Wanted) -> Reading | list[Fault]:
        first = self.origins[0][0]
        blocks = [file.blocks[number] for file, number in self.origins]
        try:
            reading = format_named(first.format).read(blocks, first.dialect, wanted)
        except UnreadableBlocks as unreadable:
            return [self.fault(*place) for place in unreadable.places[:MOST_FAULTS]]
        return with_traits(reading, first.format, first.dialect)

    def fault(self, block: int, line: int, cause: str) -> Fault:
        file, number = self.origins[block]
        before = sum(text.count("\n") for text in file.blocks[:number])
        return Fault(file.path, before + line + 1, cause)


def read_blocks(
    files: Sequence[CorpusFile], wanted: Wanted = None, progress: Progress = silent
) -> Reading:
    """One reading of all the blocks of these files, in order. Raises `Unreadable`."""
    batches = list(_batches(files))
    readings: list[Reading] = []
    faults: list[Fault] = []
    for outcome in in_threads(lambda batch: batch.read(wanted), batches):
        if isinstance(outcome, Reading):
            readings.append(outcome)
        else:
            faults += outcome
        if len(faults) >= MOST_FAULTS:
            break
        progress(len(readings) / len(batches))
    if faults:
        raise Unreadable(faults)
    paths = [batch.origins[0][0].path for batch in batches]
    return readings[0] if len(readings) == 1 else join_readings(readings, paths)


def read_tables(
    files: Sequence[CorpusFile],
    wanted: Wanted = None,
    progress: Progress = silent,
    *,
    ids: Sequence[int] | None = None,
    revisions: Sequence[int] | None = None,
    revision: int = 0,
) -> Tables:
    """`ids` and `revisions` are those of the blocks of all files, in order."""
    reading = read_blocks(files, wanted, progress)
    count = reading.block_count
    listed = [(file.path, file.format, file.dialect.get("where")) for file in files]
    blocks = {
        "id": np.arange(count) if ids is None else ids,
        "file": np.repeat(np.arange(len(files)), [len(file.blocks) for file in files]),
        "lines": [block.count("\n") for file in files for block in file.blocks],
        "revision": np.zeros(count, int) if revisions is None else revisions,
    }
    return Tables.of(
        pl.DataFrame(listed, schemas.FILES, orient="row"),
        pl.DataFrame(blocks, schemas.BLOCKS),
        reading,
        revision,
    )


def tables_from_paths(
    paths: Sequence[Path], options: ReadOptions, wanted: Wanted = None, progress: Progress = silent
) -> tuple[Tables, list[Fault]]:
    """The tables and the skipped files, for reading only: a block may hold many sentences."""
    opening = part_of(progress, 0, 0.3)
    opened = open_files(gather(paths), options, opening, wanted=wanted, coarse=True)
    return read_tables(opened.files, wanted, part_of(progress, 0.3, 1)), opened.skipped


def _batches(files: Sequence[CorpusFile]) -> Iterator[_Batch]:
    batch = _Batch()
    for file in files:
        last = batch.origins[-1][0] if batch.origins else file
        alike = (last.format, last.dialect) == (file.format, file.dialect)
        for number, block in enumerate(file.blocks):
            if batch.origins and (not alike or batch.size + len(block) > BATCH_CHARACTERS):
                yield batch
                batch = _Batch()
            alike = True
            batch.origins.append((file, number))
            batch.size += len(block)
    if batch.origins:
        yield batch
