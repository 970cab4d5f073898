"""Giving many occurrences one label, after a preview."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import polars as pl

from adjudica.corpus.errors import Conflict
from adjudica.corpus.layers import NIL
from adjudica.corpus.occurrences import OccurrenceId, find, identify
from adjudica.corpus.tables import Tables
from adjudica.services.changes.commit import Outcome, check_labels, commit, is_new_label
from adjudica.services.changes.diffs import LineChange, line_changes
from adjudica.services.changes.planning import Correction, Plan, plan
from adjudica.services.corpora import OpenCorpus
from adjudica.services.judgments.concordance import Line, concordance
from adjudica.services.judgments.decisions import Choice, standing_choices
from adjudica.services.tables import current_tables

BLOCKS_IN_A_PREVIEW = 12
LINES_IN_A_PREVIEW = 100

Selection = Callable[[OpenCorpus], tuple[Tables, pl.DataFrame]]
"""Finds occurrences of a layer, with their present labels, and the tables that they refer to.

Rows with `overlaps` true are skipped.
"""


@dataclass(frozen=True)
class BulkEdit:
    layer: str
    selection: Selection
    label: str
    leave: frozenset[str] = frozenset()
    """The ids of selected occurrences that are to stay as they are."""


@dataclass(frozen=True)
class BulkPreview:
    count: int
    skipped: dict[str, int]
    """How many occurrences are left alone, by reason."""
    is_new_label: bool
    lines: list[Line]
    """The first occurrences that would change, as they are now."""
    changes: list[LineChange]
    """Of the first few blocks."""


def listed(layer: str, seen: Sequence[tuple[OccurrenceId, str]]) -> Selection:
    """These occurrences, each with the label that the reviewer saw on it."""

    def select(corpus: OpenCorpus) -> tuple[Tables, pl.DataFrame]:
        tables = current_tables(corpus)
        rows = find(tables, tables.layer(layer), [occurrence for occurrence, _ in seen])
        labels = rows["label"].cast(pl.String).fill_null(NIL).to_list()
        if rows["token"].has_nulls() or labels != [label for _, label in seen]:
            raise Conflict("Some of these were changed in the meantime. Nothing was overwritten.")
        return tables, rows

    return select


def preview_bulk(corpus: OpenCorpus, edit: BulkEdit) -> BulkPreview:
    check_labels(corpus, [(edit.layer, edit.label)], confirmed=True)
    planned = _plan(corpus, edit)
    tables = current_tables(corpus)
    layer = tables.layer(edit.layer)
    first = [step.correction.occurrence for step in planned.steps[:LINES_IN_A_PREVIEW]]
    return BulkPreview(
        len(planned.steps),
        dict(planned.skipped),
        is_new_label(corpus, edit.layer, edit.label),
        concordance(corpus, tables, layer, find(tables, layer, first).drop_nulls("token")),
        line_changes(planned.tables, planned.rewrites[:BLOCKS_IN_A_PREVIEW]),
    )


def apply_bulk(
    corpus: OpenCorpus, edit: BulkEdit, *, new_label: bool = False, count: int | None = None
) -> Outcome:
    """`count` is what the preview promised. If that no longer holds, nothing is changed."""

    def make_plan(now: OpenCorpus) -> Plan:
        planned = _plan(now, edit)
        if count not in (None, len(planned.steps)):
            raise Conflict(
                f"This would now change {len(planned.steps)} occurrences, not {count}. "
                "Nothing was changed; look at the preview again."
            )
        return planned

    check_labels(corpus, [(edit.layer, edit.label)], confirmed=new_label)
    edit.selection(corpus)  # whatever is slow about it is cached before other writers must wait
    return commit(corpus, make_plan)


def _plan(corpus: OpenCorpus, edit: BulkEdit) -> Plan:
    tables, rows = edit.selection(corpus)
    ids = identify(tables, tables.layer(edit.layer), rows)
    labels = rows["label"].cast(pl.String).fill_null(NIL).to_list()
    overlaps = rows["overlaps"].to_list() if "overlaps" in rows else [False] * rows.height
    choices = standing_choices(corpus, edit.layer, ids)
    corrections, skipped = {}, Counter[str]()
    for occurrence, label, overlapping in zip(ids, labels, overlaps, strict=True):
        if label == edit.label:
            skipped[f"Already {label}."] += 1
        elif choices and choices.get(str(occurrence)) == Choice.KEEP:
            skipped["Kept by a reviewer."] += 1
        elif edit.leave and str(occurrence) in edit.leave:
            skipped["Left out."] += 1
        elif overlapping:
            skipped["Overlaps another span."] += 1
        else:
            corrections[occurrence] = Correction(edit.layer, occurrence, edit.label, label)
    planned = plan(corpus, list(corrections.values()), in_bulk=True)
    return replace(planned, skipped=skipped + planned.skipped)
