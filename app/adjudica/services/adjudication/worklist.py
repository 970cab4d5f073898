"""The list that an adjudicator works down: disagreements by type, each in its context."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby

import polars as pl

from adjudica.agreement.pairing import NONE
from adjudica.corpus.layers import Kind, Layer
from adjudica.corpus.occurrences import find, identify
from adjudica.corpus.words import fold
from adjudica.detection.census import Census
from adjudica.detection.counting import Compare, Counting
from adjudica.detection.nil import nil_occurrences
from adjudica.detection.types import types_of
from adjudica.services.adjudication.disagreements import (
    Adjudication,
    Disagreement,
    Version,
    adjudication_of,
    cases_of,
    parts_of,
    standing,
    word_names,
)
from adjudica.services.corpora import OpenCorpus
from adjudica.services.judgments.concordance import Line, concordance
from adjudica.services.review.counts import current_census

CASES_IN_A_PAGE = 40


class Show(StrEnum):
    OPEN = "open"
    SETTLED = "settled"
    ALL = "all"


@dataclass(frozen=True)
class Listing:
    show: Show = Show.OPEN
    text: str = ""
    since: int | None = None
    """An action. What was settled after it stays among the open ones, so that no row jumps."""
    offset: int = 0
    limit: int = CASES_IN_A_PAGE


@dataclass(frozen=True)
class DisputedType:
    type: str
    total: int
    open: int
    elsewhere: dict[str, dict[str, int]]
    """For each type that a version annotates, its labels where they are not in dispute."""
    cases: list[tuple[Disagreement, Line]]

    @property
    def versions(self) -> list[Version]:
        """One of each text among these cases."""
        return list({one.text: one for case, _ in self.cases for one in case.versions}.values())


@dataclass(frozen=True)
class Worklist:
    layer: str
    """The one that is edited."""
    compare: Compare
    """What is counted elsewhere."""
    annotators: list[str]
    total: int
    open: int
    matching: int
    since: int
    types: list[DisputedType]


def worklist(corpus: OpenCorpus, layer: str, listing: Listing) -> Worklist:
    adjudication = adjudication_of(corpus, layer)
    everything = standing(corpus, adjudication)
    since = everything.select(pl.col("action").max()).item() or 0
    since = since if listing.since is None else listing.since
    is_open = pl.col("settled").is_null()
    shown = {Show.OPEN: is_open | (pl.col("action") > since), Show.SETTLED: ~is_open}
    matching = everything.filter(
        shown.get(listing.show, True), pl.col("type").str.contains(fold(listing.text), literal=True)
    )
    rows = matching.slice(listing.offset, listing.limit)
    lines = _lines(corpus, adjudication, rows)
    cases = zip(cases_of(corpus, adjudication, rows), lines, strict=True)
    elsewhere = _elsewhere(corpus, adjudication, rows, everything.filter(is_open))
    of_these = everything.join(rows, on="type", how="semi").group_by("type")
    counts = of_these.agg(pl.len(), is_open.sum()).rows_by_key("type", unique=True)
    types = [
        DisputedType(type, counts[type][0], counts[type][1], elsewhere[type], list(own))
        for type, own in groupby(cases, lambda pair: pair[0].type)
    ]
    open_count = everything["settled"].null_count()
    return Worklist(
        adjudication.layer.name,
        _comparison(adjudication.layer),
        adjudication.annotators,
        everything.height,
        open_count,
        matching.height,
        since,
        types,
    )


def _lines(corpus: OpenCorpus, adjudication: Adjudication, rows: pl.DataFrame) -> list[Line]:
    """The words in dispute, with every head or predicate that an annotator gave them marked."""
    parts = adjudication.found.parts.join(rows, on="case", how="semi")
    anchors = parts.filter(pl.col("anchor") != NONE).group_by("case").agg(nucleus="anchor")
    words = rows.join(anchors, on="case", how="left", maintain_order="left")
    words = words.select("token", "positions", "nucleus", label=pl.lit(None))
    return concordance(
        corpus, adjudication.tables, Layer(adjudication.layer.name, Kind.SPAN), words
    )


def _comparison(layer: Layer) -> Compare:
    return Compare.LABELS if layer.tree else Compare.BOTH


def _elsewhere(
    corpus: OpenCorpus, adjudication: Adjudication, rows: pl.DataFrame, open_cases: pl.DataFrame
) -> dict[str, dict[str, dict[str, int]]]:
    """What the corpus does now with the same words, leaving out what is still to be settled."""
    layer, tables = adjudication.layer, adjudication.tables
    census = current_census(corpus, layer.name, Counting(pos=False, compare=_comparison(layer)))
    parts = parts_of(adjudication, rows)
    annotated = types_of(tables, layer, census.counting, tables.tokens["folded"], parts)
    others = census.of_types(annotated).drop_nulls("compared").select("token", "type", "compared")
    if layer.kind == Kind.SPAN and not layer.tree:
        spans = find(census.tables, layer, identify(tables, layer, parts))
        others = pl.concat([others, _never_annotated(census, spans.with_columns(type=annotated))])
    disputed = word_names(tables, open_cases["positions"].explode().drop_nulls())
    others = others.filter(~word_names(census.tables, others["token"]).is_in(disputed.implode()))
    counts = others.group_by("type", "compared").len()
    counts = counts.sort("len", pl.col("compared").cast(pl.String), descending=[True, False])
    labels = counts.rows_by_key("type")
    found: dict[str, dict[str, dict[str, int]]] = {}
    owners = parts.select("case", own=annotated).join(rows, on="case", maintain_order="left")
    for type, own in owners.select("type", "own").iter_rows():
        found.setdefault(type, {})[own] = dict(labels.get(own, ()))
    return found


def _never_annotated(census: Census, spans: pl.DataFrame) -> pl.DataFrame:
    """The NILs of the types that only other annotators have, which the census does not know."""
    spans = spans.drop_nulls("token").join(census.annotated, on="type", how="anti")
    nils = census.nil.clear()
    if spans.height:
        nils = nil_occurrences(census.tables, census.layer, spans, census.words, census.match_case)
        nils = nils.filter(~pl.col("inside"))
    return nils.select("token", "type", compared="label")
