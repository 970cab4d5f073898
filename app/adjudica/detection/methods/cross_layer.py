"""Combinations of two layers that go against the corpus's own pattern.

After Babko-Malaya and others (2006), who compare a treebank with its semantic roles.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import polars as pl

from adjudica.corpus.layers import Kind, Layer
from adjudica.corpus.occurrences import joined_words
from adjudica.corpus.tables import Tables
from adjudica.detection.census import Census
from adjudica.detection.counting import group_of
from adjudica.detection.own_types import rank_members
from adjudica.detection.ranking import Inputs, Method, Ranking
from adjudica.detection.trees import crosses, daughters, heads, span_heads

LARGEST_RARE_SHARE = 0.05
"""A combination is rare up to this share of a label's occurrences, or of a POS string's."""
LARGEST_RARE_SHARE_OF_CUTS = 0.25
"""The same for cutting across a subtree. It is higher, since a cut is suspect in itself."""


@dataclass(frozen=True, eq=False)
class OtherLayer:
    """What another layer says of each occurrence, and how to find the rare combinations with it."""

    name: str
    values: pl.Series
    find_rare: Callable[[pl.DataFrame, str], pl.DataFrame]


def cross_layer(census: Census, inputs: Inputs) -> Ranking:
    counted = pl.col("compared").is_not_null()
    if census.layer.is_constituent_tree:
        # In a unary chain, only the innermost node is compared with its words' tags.
        chain = "token", pl.col("positions").list.len()
        counted = counted.any().over(chain) & (pl.col("slot") == pl.max("slot").over(chain))
    rows = census.annotated.filter(counted).with_columns(compared="label").drop("type")
    others = _other_layers(census.tables, census.layer, rows)
    return rank_members(
        pl.concat(_in_rare_combinations(census.layer, rows, other) for other in others)
    )


def _other_layers(tables: Tables, layer: Layer, rows: pl.DataFrame) -> Iterator[OtherLayer]:
    dependencies, constituents = tables.dependency_layer, tables.constituent_layer
    top = rows["token"]
    if dependencies and layer.has_positions:
        top, exits = span_heads(rows, heads(tables, dependencies))
        yield OtherLayer(dependencies, exits > 1, _rare_cuts)
    elif dependencies and layer.kind == Kind.RELATION and not layer.tree:
        yield OtherLayer(
            dependencies, _far_from_predicate(rows, heads(tables, dependencies)), _rare_cuts
        )
    if constituents and constituents != layer.name:
        nodes = tables.occurrences[constituents]
        if layer.has_positions:
            yield OtherLayer(constituents, crosses(rows, nodes), _rare_cuts)
        else:
            yield OtherLayer(
                constituents, _phrases_above(tables, nodes).gather(top), _rare_together
            )
    for name in _word_layers(tables, layer):
        tags = tables.labels_by_token(name)
        if layer.name == constituents:
            yield OtherLayer(name, joined_words(rows, tags.fill_null("_")), _unexpected_phrases)
        else:
            yield OtherLayer(name, tags.gather(top), _rare_together)


def _word_layers(tables: Tables, layer: Layer) -> list[str]:
    """The other layers that give each word a category."""
    names = (*tables.pos_layers, tables.dependency_layer)
    return [name for name in names if name and name != layer.name]


def _far_from_predicate(rows: pl.DataFrame, head_of: pl.Series) -> pl.Series:
    """An argument that is a piece of one of its predicate's dependents, rather than all of it."""
    return head_of.gather(head_of.gather(rows["token"])).eq_missing(rows["anchor"])


def _phrases_above(tables: Tables, nodes: pl.DataFrame) -> pl.Series:
    words = daughters(nodes).filter(pl.col("node").is_null())
    every = pl.DataFrame({"token": pl.int_range(tables.tokens.height, dtype=pl.UInt32, eager=True)})
    mothers = every.join(words, on="token", how="left", maintain_order="left")["mother"]
    return nodes["label"].gather(mothers)


def _in_rare_combinations(layer: Layer, rows: pl.DataFrame, other: OtherLayer) -> pl.DataFrame:
    """The occurrences in rare combinations, with the label that is usual with their value."""
    rows = rows.with_columns(value=other.values.cast(pl.String).cast(pl.Categorical)).drop_nulls(
        "value"
    )
    odd = other.find_rare(_pairs(layer, rows), other.name)
    odd = odd.with_columns(pl.col("compared", "value", "suggestion").cast(pl.Categorical))
    odd = odd.with_columns(score=-pl.col("share").log(2)).with_columns(doubt="score")
    return rows.join(odd.drop("share"), on=["compared", "value"]).drop("value")


def _rare_together(pairs: pl.DataFrame, name: str) -> pl.DataFrame:
    """The labels and values that are rare together, and rarer than if they were independent."""
    together, of_group, of_value = pl.col("together"), pl.col("of_group"), pl.col("of_value")
    expected = of_group.cast(pl.Float64) * of_value / pl.sum("count")
    return pairs.filter(together <= LARGEST_RARE_SHARE * of_group, 2 * together < expected).select(
        "compared",
        "value",
        suggestion="usual_label",
        type=pl.format("{} + {} {}", "compared", pl.lit(name), "value"),
        share=together / pl.min_horizontal(of_group, of_value),
        note=pl.format(
            "Only {} of {} {} go with {}; most go with {}",
            *(together, of_group, "group", "value", "usual_value"),
        ),
    )


def _unexpected_phrases(pairs: pl.DataFrame, name: str) -> pl.DataFrame:
    """The phrase labels that are rare over their string of tags."""
    share = pl.col("together") / pl.col("of_value")
    return pairs.filter(share <= LARGEST_RARE_SHARE).select(
        "compared",
        "value",
        suggestion="usual_label",
        type=pl.format("{} over {} {}", "compared", pl.lit(name), "value"),
        share=share,
        note=pl.format(
            "Only {} of {} phrases with these tags; most are {}",
            *("together", "of_value", "usual_label"),
        ),
    )


def _rare_cuts(pairs: pl.DataFrame, name: str) -> pl.DataFrame:
    """The labels that seldom cut across a subtree, where they do."""
    share = pl.col("together") / pl.col("of_group")
    return pairs.filter(pl.col("value") == "true", share <= LARGEST_RARE_SHARE_OF_CUTS).select(
        "compared",
        "value",
        suggestion=None,
        type=pl.format("{} cuts across {}", "compared", pl.lit(name)),
        share=share,
        note=pl.format("Only {} of {} {} cut across a subtree", "together", "of_group", "group"),
    )


def _pairs(layer: Layer, rows: pl.DataFrame) -> pl.DataFrame:
    """The counts of each label with each value. Labels of one `group`, such as nouns, pool them."""
    pairs = rows.group_by("compared", "value").len("count")
    pairs = pairs.with_columns(pl.col("compared", "value").cast(pl.String))
    groups = {label: group_of(layer, label) or label for label in pairs["compared"].unique()}
    pairs = pairs.with_columns(group=pl.col("compared").replace(groups))
    pairs = pairs.with_columns(together=pl.sum("count").over("group", "value"))
    usual_label = pl.col("compared").sort_by("count", "compared").last().over("value")
    return pairs.with_columns(
        of_group=pl.sum("count").over("group"),
        of_value=pl.sum("count").over("value"),
        usual_value=pl.col("value").sort_by("together", "value").last().over("group"),
        usual_label=pl.when(usual_label != pl.col("compared")).then(usual_label),
    )


def _applies(tables: Tables, layer: Layer) -> bool:
    constituents = tables.constituent_layer
    has_other = bool(_word_layers(tables, layer)) or constituents not in (None, layer.name)
    return has_other and not layer.derived_from_word


METHOD = Method(
    "cross-layer",
    "Across layers",
    "Labels that go against what another layer says of the same words: a det that is a VERB.",
    cross_layer,
    applies=_applies,
)
