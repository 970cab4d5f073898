"""What a review has produced, as tables for a spreadsheet."""

from collections.abc import Hashable
from dataclasses import asdict

import polars as pl
from sqlalchemy import select

from adjudica.corpus.annotations import files_and_lines
from adjudica.corpus.occurrences import OccurrenceId
from adjudica.services.actions import ActionKind, in_force
from adjudica.services.changes.stored import stored_differences
from adjudica.services.changes.undo import CHANGE_SETS
from adjudica.services.corpora import OpenCorpus
from adjudica.services.judgments.decisions import decisions_in_force
from adjudica.services.judgments.verdicts import verdicts_where
from adjudica.services.review.precision import Curve, Precision
from adjudica.services.tables import current_tables
from adjudica.store.models import Action, Decision, User

_CHANGES = pl.Schema(
    {
        "change_set": pl.Int64(),
        "layer": pl.String(),
        "file": pl.String(),
        "lines": pl.List(pl.UInt32()),
        **dict.fromkeys(("words", "old_label", "new_label"), pl.String()),
        **dict.fromkeys(("old_head", "new_head"), pl.Int64()),
        **dict.fromkeys(("reviewer", "time"), pl.String()),
        **dict.fromkeys(("old_head_word", "new_head_word", "new_words"), pl.String()),
        "side_effect": pl.Boolean(),
        "attachments": pl.String(),
    }
)


def verdicts_report(corpus: OpenCorpus) -> pl.DataFrame:
    return pl.DataFrame(
        [
            (one.layer, one.type, one.value, one.note, one.reviewer, f"{one.given_at:%FT%TZ}")
            for one in verdicts_where(corpus)
            if one.value or one.note
        ],
        dict.fromkeys(("layer", "type", "verdict", "note", "reviewer", "time"), pl.String),
        orient="row",
    )


def changes_report(corpus: OpenCorpus) -> pl.DataFrame:
    """All that the change sets in force did, side effects too.

    `old_head` and `new_head` are places within the block, from 0; -1 is the root.
    """
    is_change_set = in_force(corpus) & Action.kind.in_(CHANGE_SETS)
    query = select(Action.id, User.name, Action.created_at).join(User).where(is_change_set)
    with corpus.read() as session:
        signed = {row.id: (row.name, f"{row.created_at:%FT%TZ}") for row in session.execute(query)}
    changes = [
        (action, one)
        for (action, _), differences in stored_differences(corpus, is_change_set).items()
        for one in differences
        if action in signed
    ]
    keys = [(one.layer, OccurrenceId.parse(one.new_id or one.id)) for _, one in changes]
    places = files_and_lines(current_tables(corpus), keys)
    origins, rows = _carried_from(corpus), []
    for (action, one), key in zip(changes, keys, strict=True):
        near = [origins[at] for at in _whereabouts(action, *key) if at in origins]
        rows.append(
            (
                *(action, one.layer, *places.get(key, (None, None)), one.words),
                *(one.label, one.new_label, one.head, one.new_head),
                *signed[near[0] if near else action],
                *(one.head_word, one.new_head_word, one.new_words, one.side_effect),
                one.attachments,
            )
        )
    return pl.DataFrame(rows, _CHANGES, orient="row")


def _carried_from(corpus: OpenCorpus) -> dict[Hashable, int]:
    """By their `_whereabouts`, the change sets in which carried-over corrections were made."""
    carried = decisions_in_force(corpus) & (Action.kind == ActionKind.CARRY_OVER)
    query = select(Decision).join(Action).where(carried).order_by(Decision.id)
    with corpus.read() as session:
        return {
            at: one.copied_from
            for one in session.scalars(query)
            if one.copied_from
            for at in _whereabouts(
                one.action_id, one.layer, OccurrenceId.parse(one.new_occurrence or one.occurrence)
            )
        }


def _whereabouts(action: int, layer: str, occurrence: OccurrenceId) -> list[Hashable]:
    """The most exact first, so that a side effect is credited with the nearest correction."""
    words = [(action, occurrence.block, place) for place in occurrence.places]
    return [(action, layer, occurrence), *words, (action, occurrence.block)]


def precision_report(curves: list[Curve]) -> pl.DataFrame:
    rows = [{"method": one.method} | asdict(point) for one in curves for point in one.points or ()]
    return pl.DataFrame(rows, ["method", *Precision.__dataclass_fields__])
