"""What a ranking is, and what a method must provide."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import polars as pl

from adjudica.corpus.layers import Layer
from adjudica.corpus.tables import Tables
from adjudica.detection.census import Census


@dataclass(frozen=True, eq=False)
class Ranking:
    types: pl.DataFrame
    """`type` (text), `score` and `total`, best first. A `note` column may say why."""
    counts: pl.DataFrame
    """`type` (categorical), `label` and `count`."""
    members: pl.DataFrame | None = None
    """The occurrences of each type, for a method whose types are not the census's own.

    It has the columns of `Census.annotated`, and an occurrence may be in several types. It may add:

    - `left` and `right`: how many words of context all the members of a type share;
    - `nucleus`: the tokens from which that context is counted, if not the occurrence's own;
    - `doubt` and `suggestion`: null but for the members that the method itself takes for errors.
    """

    def labels(self, types: pl.Series) -> list[dict[str, int]]:
        """The counts of these types, commonest first."""
        found: dict[str, dict[str, int]] = {text: {} for text in types.to_list()}
        counts = self.counts.filter(pl.col("type").is_in(types.cast(pl.Categorical).implode()))
        counts = counts.sort("count", pl.col("label").cast(pl.String), descending=[True, False])
        for text, label, count in counts.select("type", "label", "count").iter_rows():
            found[text][label] = count
        return list(found.values())


@dataclass(frozen=True)
class Option:
    """A setting of one method. Its first choice is the default; without choices it is free text."""

    name: str
    description: str
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Inputs:
    """What a method may use beside the census."""

    suspects: Callable[[], pl.DataFrame]
    """The layer's default suspects before any decision. Calling it may train a model."""
    options: Mapping[str, str] = field(default_factory=dict)
    """A value for each of the method's options."""


@dataclass(frozen=True)
class Method:
    name: str
    title: str
    description: str
    rank: Callable[[Census, Inputs], Ranking]
    live: bool = False
    """Quick enough to follow every edit. Other methods are computed once for each round."""
    applies: Callable[[Tables, Layer], bool] = lambda tables, layer: True
    options: tuple[Option, ...] = ()


def order_types(counts: pl.DataFrame, score: pl.Expr, *, descending: bool = True) -> Ranking:
    """Rank by an aggregate of each type's counts. Ties go to the larger total, then to the text."""
    types = counts.group_by("type").agg(score=score.cast(pl.Float64), total=pl.col("count").sum())
    # Rounding keeps the order of a sum's terms from breaking a tie.
    types = types.with_columns(pl.col("type").cast(pl.String), pl.col("score").round(10))
    return Ranking(
        types.sort("score", "total", "type", descending=[descending, True, False]), counts
    )
