"""How a type is labelled elsewhere, and whether a label goes against that."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import polars as pl

from adjudica.corpus.errors import Refused
from adjudica.corpus.layers import NIL, Kind
from adjudica.corpus.occurrences import OccurrenceId, find, find_one, occurrence_key
from adjudica.corpus.repairs import ROOT
from adjudica.corpus.words import fold
from adjudica.detection.census import Census
from adjudica.detection.counting import Compare, labels_of
from adjudica.detection.types import types_of
from adjudica.search.hits import find_hits
from adjudica.search.query import PlainText, Query
from adjudica.services.corpora import OpenCorpus
from adjudica.services.judgments.concordance import Line, concordance
from adjudica.services.judgments.decisions import Choice, decisions_where
from adjudica.services.review.counts import current_census
from adjudica.store.models import Action, Decision

OUTNUMBERED = 2
"""A label goes against the rest when the commonest is more than so many times as common."""
LABELS_WITH_EXAMPLES = 5
EXAMPLES_OF_A_LABEL = 2
CORRECTIONS_CHECKED = 500


@dataclass(frozen=True)
class Usage:
    type: str
    labels: dict[str, int]
    """Commonest first."""
    examples: list[Line]
    usual: list[str]
    """The labels that draw no warning. Of a type that stands nowhere else, none does."""
    warning: str | None


def usage_at(
    corpus: OpenCorpus,
    layer: str,
    occurrence: OccurrenceId,
    label: str | None = None,
    head: int | None = None,
) -> Usage:
    """Of an occurrence's type, without that occurrence. `head` is one that it is about to get."""
    census = current_census(corpus, layer)
    row = find_one(census.tables, census.layer, occurrence)
    if head is not None and census.layer.kind == Kind.RELATION:
        word = OccurrenceId(occurrence.block, (head,))
        anchor = None if head == ROOT else find_one(census.tables, census.layer, word)["token"][0]
        row = row.with_columns(anchor=pl.lit(anchor, pl.UInt32))
    text = _types(census, row)[0]
    words = census.words.gather(row["positions"][0] if census.layer.has_positions else row["token"])
    rows = _of_words(census, [text], " ".join(words))
    return _usage(corpus, census, text, _without(census, rows, row), label)


def usage_of(
    corpus: OpenCorpus,
    layer: str,
    words: Sequence[str],
    label: str | None = None,
    *,
    pos: str | None = None,
    head: str | None = None,
) -> Usage:
    """Of some words, wherever they stand: with any POS unless one is given, before or after."""
    census = current_census(corpus, layer)
    tables, text = census.tables, " ".join(map(fold, words))
    name, types = text, [text]
    if census.counting.pos and tables.pos_layer:
        tags = [pos] if pos else labels_of(tables, tables.layer(tables.pos_layer))
        types = [f"{text}/{tag}" for tag in tags]
    if census.layer.kind == Kind.RELATION:
        if head is None:
            raise Refused(f"A label of '{layer}' joins two words. Give the 'head' too, or ROOT.")
        head = head if head == "ROOT" else fold(head)
        name, types = f"{head} → {text}", [f"{head} → {text}", f"{text} ← {head}"]
    return _usage(corpus, census, name, _of_words(census, types, text), label)


def warning_after(corpus: OpenCorpus, action: Action) -> str | None:
    """Where a change set went against the occurrences that it left alone."""
    decisions = decisions_where(
        corpus,
        Decision.action_id == action.id,
        Decision.choice == Choice.RELABEL,
        Decision.new_occurrence.is_(None),
    ).head(CORRECTIONS_CHECKED)
    warnings = []
    # The other layers of a repair only follow the first.
    for (layer,), own in islice(decisions.group_by("layer", maintain_order=True), 1):
        census = current_census(corpus, layer)
        ids = [OccurrenceId.parse(text) for text in own["occurrence"]]
        edited = find(census.tables, census.layer, ids).with_columns(own["new_label"])
        edited = edited.drop_nulls("token")
        chosen = edited.select("new_label", type=_types(census, edited))
        rest = _without(census, _counted(census.of_types(chosen["type"])), edited)
        counts = rest.partition_by("type", as_dict=True)
        for label, text in chosen.unique(maintain_order=True).iter_rows():
            warnings.append(_warning(text, _labels(counts.get((text,), rest.clear())), label))
    found = [warning for warning in warnings if warning]
    if len(found) > 1:
        return f"{found[0]} So do {len(found) - 1} more of these changes."
    return found[0] if found else None


def _types(census: Census, rows: pl.DataFrame) -> pl.Series:
    return types_of(census.tables, census.layer, census.counting, census.words, rows)


def _of_words(census: Census, types: list[str], words: str) -> pl.DataFrame:
    rows = census.of_types(types)
    if rows.is_empty() and census.counting.compare != Compare.LABELS and words.strip():
        # A census has NILs only for the types that are annotated somewhere.
        hits = find_hits(census.tables, Query((PlainText(words),)), census.layer).rows
        return hits.filter(~pl.col("overlaps"), pl.col("label") == NIL)
    return _counted(rows)


def _counted(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.filter(pl.col("compared").is_not_null())


def _without(census: Census, rows: pl.DataFrame, own: pl.DataFrame) -> pl.DataFrame:
    key = occurrence_key(census.layer, census.annotated)
    return rows.filter(~key.is_in(own.select(key).to_series().implode()))


def _labels(rows: pl.DataFrame) -> dict[str, int]:
    counts = rows["label"].value_counts().rows()
    return dict(sorted(counts, key=lambda pair: (-pair[1], pair[0])))


def _usual(labels: dict[str, int]) -> list[str]:
    most = max(labels.values(), default=0)
    return [label for label, count in labels.items() if count * OUTNUMBERED >= most]


def _warning(text: str, labels: dict[str, int], label: str | None) -> str | None:
    if label is None or not labels or label in _usual(labels):
        return None
    commonest, count = next(iter(labels.items()))
    return (
        f"{label} goes against the rest: elsewhere '{text}' is {commonest} "
        f"in {count:,} of {sum(labels.values()):,}, and {label} in {labels.get(label, 0):,}."
    )


def _usage(
    corpus: OpenCorpus, census: Census, text: str, rows: pl.DataFrame, label: str | None
) -> Usage:
    labels = _labels(rows)
    shown = [
        rows.filter(pl.col("label") == one).head(EXAMPLES_OF_A_LABEL)
        for rank, one in enumerate(labels)
        if rank < LABELS_WITH_EXAMPLES or one == label
    ]
    examples = concordance(corpus, census.tables, census.layer, pl.concat([rows.clear(), *shown]))
    return Usage(text, labels, examples, _usual(labels), _warning(text, labels, label))
