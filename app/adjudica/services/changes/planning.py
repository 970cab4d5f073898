"""Working out what some corrections would do to the text, without storing anything."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby

import polars as pl

from adjudica.corpus.edits import Edit, Operation
from adjudica.corpus.errors import Conflict, Refused, Unreadable
from adjudica.corpus.layers import NIL, Kind, Layer
from adjudica.corpus.occurrences import OccurrenceId, find, joined_words
from adjudica.corpus.tables import Tables
from adjudica.formats.files import CorpusFile
from adjudica.formats.registry import format_named
from adjudica.services.actions import Rewrite
from adjudica.services.corpora import OpenCorpus
from adjudica.services.judgments.decisions import check_expected
from adjudica.services.tables import current_tables, file_outlines, with_blocks
from adjudica.store.blocks import StoredBlock, blocks_at, in_batches

BLOCKS_EDITED_TOGETHER = 200

ROOT = -1
"""As a head: the word depends on nothing."""


@dataclass(frozen=True)
class Correction:
    layer: str
    occurrence: OccurrenceId
    label: str
    """NIL removes the annotation. Any other label on unannotated words adds one."""
    expected_label: str | None = None
    head: int | None = None
    """To reattach a word: the place of its new head, or `ROOT`."""


@dataclass(frozen=True)
class Step:
    """A correction, with what it replaces."""

    correction: Correction
    block: int
    words: str
    old_label: str
    old_head: int | None

    @property
    def edit(self) -> Edit:
        one = self.correction
        label: str | None = one.label
        operation, anchor = Operation.RELABEL, one.occurrence.anchor
        if one.head is not None:
            operation, anchor = Operation.REATTACH, None if one.head == ROOT else one.head
        elif one.label == NIL:
            operation, label = Operation.REMOVE, None
        elif self.old_label == NIL:
            operation = Operation.ADD
        return Edit(operation, one.layer, one.occurrence.places, label, anchor, one.occurrence.slot)


@dataclass(frozen=True)
class Plan:
    steps: list[Step]
    rewrites: list[Rewrite]
    skipped: Counter[str]
    """How many corrections were left out, by reason."""
    tables: Tables
    """As they will be."""


def plan(corpus: OpenCorpus, corrections: Sequence[Correction], *, in_bulk: bool = False) -> Plan:
    """In bulk, what the format cannot write is skipped and counted; otherwise it is refused."""
    tables = current_tables(corpus)
    by_block = defaultdict(list)
    for step in _steps(tables, corrections):
        by_block[step.block].append(step)
    with corpus.read() as session:
        blocks = blocks_at(session, corpus.edition.id, list(by_block))
    files = file_outlines(corpus)
    steps, rewrites, skipped = [], [], Counter[str]()
    ready = dict(_apply_together(corpus, blocks, by_block))
    for block in blocks:
        file, own = files[block.file], by_block[block.position]
        try:
            text = ready.get(block.position) or _apply(corpus, file, block, own)
        except Refused:
            if not in_bulk:
                raise
            own, text = _apply_what_fits(corpus, file, block, own, skipped)
        if text != block.text:
            steps += own
            rewrites.append(Rewrite(block, text))
    return Plan(steps, rewrites, skipped, _checked_tables(corpus, tables, rewrites))


def check_unlocked(corpus: OpenCorpus, path: str) -> None:
    if path in corpus.settings.locked:
        raise Refused(f"{path} is locked against edits.")


def edited_text(file: CorpusFile, block: str, steps: Sequence[Step]) -> str:
    """Raises `Refused` where the file cannot spell the edits."""
    text = format_named(file.format).apply(block, file.dialect, [step.edit for step in steps])
    try:
        text.encode(file.encoding)
    except UnicodeEncodeError as error:
        raise Refused(f"{file.path} is in {file.encoding}, which cannot spell this.") from error
    return text


def _steps(tables: Tables, corrections: Sequence[Correction]) -> list[Step]:
    """In the order given."""
    if len({(one.layer, one.occurrence) for one in corrections}) < len(corrections):
        raise Refused("The same occurrence is corrected twice.")
    steps = {}
    for name in {one.layer for one in corrections}:
        layer, own = tables.layer(name), [one for one in corrections if one.layer == name]
        rows = find(tables, layer, [one.occurrence for one in own])
        if rows["token"].has_nulls():
            raise Conflict("An occurrence is no longer in this corpus. Reload the page.")
        heads = tables.tokens["place"].gather(rows["anchor"]) if "anchor" in rows else None
        facts = rows.select(
            block=tables.tokens["block"].gather(rows["token"]),
            words=joined_words(rows, tables.tokens["word"]),
            label=pl.col("label").cast(pl.String).fill_null(NIL),
            head=pl.lit(heads).cast(pl.Int64).fill_null(ROOT),
        )
        for one, (block, words, label, head) in zip(own, facts.iter_rows(), strict=True):
            check_expected(words, label, one.expected_label)
            _check_shape(layer, one)
            if one.label != label or one.head not in (None, head):
                steps[one] = Step(one, block, words, label, None if one.head is None else head)
    return [steps[one] for one in corrections if one in steps]


def _check_shape(layer: Layer, one: Correction) -> None:
    is_dependency = layer.kind == Kind.RELATION and layer.tree
    if one.head is not None and (not is_dependency or one.label == NIL):
        raise Refused("Only a word of a dependency tree can be reattached, and it needs a label.")
    if (layer.kind == Kind.TOKEN or is_dependency) and len(one.occurrence.places) > 1:
        raise Refused(f"An occurrence of '{layer.name}' is a single word.")


def _apply(corpus: OpenCorpus, file: CorpusFile, block: StoredBlock, steps: list[Step]) -> str:
    check_unlocked(corpus, file.path)
    return edited_text(file, block.text, steps)


def _apply_together(
    corpus: OpenCorpus, blocks: Sequence[StoredBlock], steps: Mapping[int, list[Step]]
) -> Iterator[tuple[int, str]]:
    """The position and new text of those blocks that their format can edit many at a time.

    Whatever is refused is left out, to be tried block by block.
    """
    files = file_outlines(corpus)
    unlocked = (block for block in blocks if files[block.file].path not in corpus.settings.locked)
    for _, run in groupby(unlocked, lambda block: replace(files[block.file], path="")):
        for batch in in_batches(list(run), BLOCKS_EDITED_TOGETHER):
            file = files[batch[0].file]
            together = format_named(file.format).apply_together
            if together is None or len(batch) == 1:
                continue
            edits = [[step.edit for step in steps[block.position]] for block in batch]
            with suppress(Refused, UnicodeEncodeError):
                texts = together([block.text for block in batch], file.dialect, edits) or []
                "".join(texts).encode(file.encoding)
                yield from zip((block.position for block in batch), texts, strict=False)


def _apply_what_fits(
    corpus: OpenCorpus,
    file: CorpusFile,
    block: StoredBlock,
    steps: list[Step],
    skipped: Counter[str],
) -> tuple[list[Step], str]:
    fitting: list[Step] = []
    text = block.text
    for step in steps:
        try:
            text = _apply(corpus, file, block, [*fitting, step])
        except Refused as refusal:
            skipped[str(refusal)] += 1
        else:
            fitting.append(step)
    return fitting, text


def _checked_tables(corpus: OpenCorpus, tables: Tables, rewrites: list[Rewrite]) -> Tables:
    """Old problems never block an edit; new ones do."""
    revision = tables.revision + 1
    try:
        after = with_blocks(corpus, tables, [one.stored(revision) for one in rewrites], revision)
    except Unreadable as error:
        raise Refused(f"This edit would break the file: {error.faults[0].cause}") from error
    nth = pl.int_range(pl.len()).over("block", "cause").alias("nth")
    added = after.problems.with_columns(nth).join(
        tables.problems.with_columns(nth), on=["block", "cause", "nth"], how="anti"
    )
    for block, line, cause in added.select("block", "line", "cause").head(1).iter_rows():
        path = after.files["path"][after.blocks["file"][block]]
        place = f"{path}:{after.first_lines[block] + line}"
        raise Refused(f"This edit would add a problem at {place}: {cause}")
    return after
