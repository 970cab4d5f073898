"""Giving many occurrences one label, after a preview."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import polars as pl

from adjudica.corpus.annotations import annotations_in, missing
from adjudica.corpus.errors import Conflict
from adjudica.corpus.layers import NIL
from adjudica.corpus.occurrences import OccurrenceId, find, identify
from adjudica.corpus.repairs import Correction
from adjudica.corpus.tables import Tables
from adjudica.editing.draft import Draft
from adjudica.editing.previews import Preview, preview_of
from adjudica.services.changes.commit import Outcome, commit, drafting
from adjudica.services.changes.correcting import check_labels, is_new_label
from adjudica.services.corpora import OpenCorpus
from adjudica.services.judgments.concordance import Line, concordance
from adjudica.services.judgments.decisions import Choice, standing_choices
from adjudica.services.tables import current_tables, draft_of

LINES_IN_A_PREVIEW = 100

Selection = Callable[[OpenCorpus], tuple[Tables, pl.DataFrame]]
"""Finds occurrences of a layer, with their present labels, and the tables that they refer to.

Rows with `overlaps` true are skipped.
"""


class Seen(NamedTuple):
    """An occurrence, with the label and the head that a reviewer saw on it."""

    occurrence: OccurrenceId
    label: str
    head: int | None = None


@dataclass(frozen=True)
class BulkEdit:
    layer: str
    selection: Selection
    label: str
    leave: frozenset[str] = frozenset()
    """The ids of selected occurrences that are to stay as they are."""


@dataclass(frozen=True)
class BulkPreview(Preview):
    count: int
    skipped: dict[str, int]
    """How many occurrences are left alone, by reason."""
    is_new_label: bool
    lines: list[Line]
    """The first occurrences that would change, as they are now."""


def listed(layer: str, seen: Sequence[Seen]) -> Selection:
    """These occurrences, which must all still be as the reviewer saw them."""

    def select(corpus: OpenCorpus) -> tuple[Tables, pl.DataFrame]:
        tables = current_tables(corpus)
        rows = find(tables, tables.layer(layer), [one.occurrence for one in seen])
        for one, token in zip(seen, rows["token"], strict=True):
            if token is None:
                raise missing(one.occurrence)
        for one, now in zip(seen, annotations_in(tables, tables.layer(layer), rows), strict=True):
            now.check_seen(one.label, one.head)
        return tables, rows

    return select


def preview_bulk(corpus: OpenCorpus, edit: BulkEdit) -> BulkPreview:
    check_labels(corpus, [(edit.layer, edit.label)], confirmed=True)
    draft = draft_of(corpus)
    skipped = _apply(corpus, draft, edit)
    tables, layer = draft.start, draft.start.layer(edit.layer)
    first = [steps[0].correction.occurrence for steps in draft.made[:LINES_IN_A_PREVIEW]]
    return BulkPreview(
        **vars(preview_of(draft)),
        count=len(draft.made),
        skipped=skipped,
        is_new_label=is_new_label(corpus, edit.layer, edit.label),
        lines=concordance(corpus, tables, layer, find(tables, layer, first)),
    )


def apply_bulk(
    corpus: OpenCorpus, edit: BulkEdit, *, new_label: bool = False, count: int | None = None
) -> Outcome:
    """`count` is what the preview promised. If that no longer holds, nothing is changed."""
    check_labels(corpus, [(edit.layer, edit.label)], confirmed=new_label)
    edit.selection(corpus)  # whatever is slow about it is cached before other writers must wait
    with drafting(corpus) as (session, now, draft):
        skipped = _apply(now, draft, edit)
        if count not in (None, len(draft.made)):
            raise Conflict(
                f"This would now change {len(draft.made)} occurrences, not {count}. "
                "Nothing was changed; look at the preview again."
            )
        return replace(commit(session, now, draft, skipped=skipped), skipped=skipped)


def _apply(corpus: OpenCorpus, draft: Draft, edit: BulkEdit) -> dict[str, int]:
    """Returns how many of the selected occurrences were left alone, by reason."""
    tables, rows = edit.selection(corpus)
    ids = identify(tables, tables.layer(edit.layer), rows)
    labels = rows["label"].cast(pl.String).fill_null(NIL).to_list()
    overlaps = rows.get_column("overlaps", default=pl.repeat(False, rows.height, eager=True))
    choices = standing_choices(corpus, edit.layer, ids)
    repairs, skipped = [], Counter[str]()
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
            repairs.append((Correction(edit.layer, occurrence, edit.label, label),))
    skipped.update(map(str, draft.apply_what_fits(repairs).values()))
    return dict(skipped)
