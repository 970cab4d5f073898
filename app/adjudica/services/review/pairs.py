"""Which labels get mixed up: the types that usually have one label, and sometimes another."""

from dataclasses import dataclass, replace

import polars as pl

from adjudica.detection.census import Census
from adjudica.detection.counting import Compare, Counting
from adjudica.detection.ranking import Ranking
from adjudica.services.corpora import OpenCorpus
from adjudica.services.judgments.concordance import Line, concordance
from adjudica.services.judgments.verdicts import Standing, current_verdicts
from adjudica.services.review.counts import current_census

LABELS_ON_THE_MAP = 24
PAIRS_LISTED = 1000
EXAMPLES_OF_THE_OTHER = 3


@dataclass(frozen=True)
class Pair:
    usual: str
    other: str
    types: int
    occurrences: int
    """Those that have the other label."""


@dataclass(frozen=True)
class Pairs:
    labels: list[str]
    """Those that are mixed up most, in that order."""
    items: list[Pair]
    """Most types first: the first `PAIRS_LISTED`, and all among `labels`."""
    total: int


@dataclass(frozen=True)
class MixedType:
    type: str
    labels: dict[str, int]
    verdict: Standing | None
    lines: list[Line]
    """A few with the other label."""
    usual: Line


@dataclass(frozen=True)
class PairDetail:
    pair: Pair
    reverse: Pair
    items: list[MixedType]


def label_pairs(corpus: OpenCorpus, layer: str, counting: Counting) -> Pairs:
    census = _census(corpus, layer, counting)
    pairs = (
        _mixed(census).group_by("usual", "other").agg(types=pl.len(), occurrences=pl.sum("count"))
    )
    pairs = pairs.sort(
        "types", "occurrences", "usual", "other", descending=[True, True, False, False]
    )
    shares = pairs.unpivot(["usual", "other"], index="types", value_name="label")
    shares = shares.group_by("label").agg(pl.sum("types"))
    labels = shares.sort("types", "label", descending=[True, False])["label"].head(
        LABELS_ON_THE_MAP
    )
    on_map = pl.all_horizontal(pl.col("usual", "other").is_in(labels.implode()))
    listed = pairs.filter(on_map | (pl.int_range(pl.len()) < PAIRS_LISTED))
    items = [Pair(*row) for row in listed.iter_rows()]
    return Pairs(labels.to_list(), items, pairs.height)


def pair_detail(
    corpus: OpenCorpus,
    layer: str,
    counting: Counting,
    labels: tuple[str, str],
    offset: int,
    limit: int,
) -> PairDetail:
    """The types that mix up `labels`, the usual one and the other. The most lopsided come first."""
    census, (usual, other) = _census(corpus, layer, counting), labels
    mixed = _mixed(census)
    own = mixed.filter(usual=usual, other=other)
    lopsided = pl.col("most") / pl.col("count")
    types = own.sort(lopsided, pl.col("type").cast(pl.String), descending=[True, False])["type"]
    types = types.slice(offset, limit)
    rows = census.of_types(types)
    nth = pl.int_range(pl.len()).over("type", "compared")
    rows = rows.filter(
        ((pl.col("compared") == other) & (nth < EXAMPLES_OF_THE_OTHER))
        | ((pl.col("compared") == usual) & (nth == 0))
    )
    lines: dict[tuple[str, str], list[Line]] = {}
    for key, line in zip(
        rows.select("type", "compared").iter_rows(),
        concordance(corpus, census.tables, census.layer, rows),
        strict=True,
    ):
        lines.setdefault(key, []).append(line)
    verdicts = current_verdicts(corpus, layer)
    items = [
        MixedType(text, counts, verdicts.get(text), lines[text, other], lines[text, usual][0])
        for text, counts in zip(types, Ranking(own, census.counts).labels(types), strict=True)
    ]
    return PairDetail(_pair(mixed, usual, other), _pair(mixed, other, usual), items)


def types_with_both(corpus: OpenCorpus, layer: str, one: str, other: str) -> int:
    counts = _census(corpus, layer, Counting()).counts
    types = counts.filter(pl.col("label").is_in([one, other]))["type"]
    return len(types) - types.n_unique()


def _census(corpus: OpenCorpus, layer: str, counting: Counting) -> Census:
    """The census, but with labels compared: presence alone would give a single pair."""
    census = current_census(corpus, layer, counting)
    if census.counting.compare == Compare.PRESENCE:
        return current_census(corpus, layer, replace(counting, compare=Compare.BOTH))
    return census


def _mixed(census: Census) -> pl.DataFrame:
    """Each type's `other` labels with their `count`, beside the `usual` one and its `most`."""
    counts = census.counts.with_columns(other=pl.col("label").cast(pl.String))
    counts = counts.sort("count", "other", descending=[True, False])
    usual = counts.unique("type", keep="first").select("type", usual="other", most="count")
    return counts.join(usual, on="type").filter(pl.col("usual") != pl.col("other"))


def _pair(mixed: pl.DataFrame, usual: str, other: str) -> Pair:
    own = mixed.filter(usual=usual, other=other)
    return Pair(usual, other, own.height, int(own["count"].sum()))
