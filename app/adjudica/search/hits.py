"""A query's matches as occurrences of one layer, so that they can be shown and edited."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from adjudica.corpus.layers import NIL, Kind, Layer
from adjudica.corpus.occurrences import occurrence_key
from adjudica.corpus.tables import Tables
from adjudica.detection.main_layers import main_layers
from adjudica.detection.nil import span_overlaps
from adjudica.search.conditions import Searcher
from adjudica.search.matching import Matches, find_matches
from adjudica.search.query import PlainText, Query, Span, attributes_of, is_gap, is_optional


@dataclass(frozen=True, eq=False)
class Hits:
    rows: pl.DataFrame
    """In corpus order, the layer's columns, with NIL where nothing is annotated, and:

    - `nucleus`: all the words that the query matched, but for its gaps;
    - `overlaps`: the keyword is only a part of this span, or shares words with one.
    """
    complete: bool


def find_hits(tables: Tables, query: Query, layer: Layer) -> Hits:
    """Match a query, and look up each match's keyword on a layer."""
    matches = find_matches(Searcher(tables), query)
    keyword = _keyword(query, layer)
    hits = pl.DataFrame({str(number): bound for number, bound in enumerate(matches.bounds)})
    hits = hits.select(positions=_words(keyword), nucleus=_words(_without_gaps(query)))
    hits = hits.filter(pl.col("positions").list.len() > 0)
    hits = hits.with_columns(token=pl.col("positions").list.first())
    element = query.elements[keyword[0]]
    is_whole_span = len(keyword) == 1 and isinstance(element, Span)
    if is_whole_span:
        hits = _whole_spans(hits, matches, keyword[0])
    if layer.kind != Kind.SPAN:
        rows = _at_first_word(tables, layer, hits)
    elif is_whole_span and attributes_of(element) == [layer.name]:
        rows = hits.with_columns(overlaps=False)
    else:
        rows = _spans(tables, layer, hits, is_asked_for=layer.name in attributes_of(element))
    own = tables.occurrences[layer.name]
    rows = rows.select(*own.columns, "nucleus", "overlaps").with_columns(
        pl.col("label").fill_null(NIL), pl.selectors.by_name("slot", require_all=False).fill_null(0)
    )
    rows = rows.filter(occurrence_key(layer, own).is_first_distinct())
    return Hits(rows.sort("token", maintain_order=True), matches.complete)


def fitting_layer(tables: Tables, query: Query) -> Layer:
    """The layer that a query is most likely about."""
    parts = query.elements if query.keyword is None else [query.elements[query.keyword]]
    named = [name for part in parts for name in attributes_of(part) if name != tables.lemma_layer]
    is_phrase = len(parts) > 1 or (
        isinstance(parts[0], PlainText) and len(parts[0].text.split()) > 1
    )
    main = main_layers(tables)
    if not is_phrase:
        main = [name for name in main if not tables.layers[name].multiword_expressions]
    choices = [*named, *main, *tables.layers]
    return tables.layer(next((name for name in choices if name in tables.layers), ""))


def _without_gaps(query: Query) -> list[int]:
    """The numbers of the query's elements that are no gaps, or all if it has only gaps."""
    numbers = range(len(query.elements))
    return [number for number in numbers if not is_gap(query.elements[number])] or list(numbers)


def _keyword(query: Query, layer: Layer) -> list[int]:
    """The elements whose words are looked up on the layer."""
    if query.keyword is not None:
        return [query.keyword]
    for number, element in enumerate(query.elements):
        if layer.name in attributes_of(element) and not is_optional(element):
            return [number]
    return _without_gaps(query)


def _words(elements: Sequence[int]) -> pl.Expr:
    ranges = [pl.int_ranges(str(number), str(number + 1), dtype=pl.UInt32) for number in elements]
    return pl.concat_list(ranges) if len(ranges) > 1 else ranges[0]


def _whole_spans(hits: pl.DataFrame, matches: Matches, element: int) -> pl.DataFrame:
    """Replace each hit by the spans that start there, which may be several and have gaps."""
    hits = hits.unique("token", keep="first").select(
        "token", nucleus=pl.col("nucleus").list.set_difference("positions")
    )
    return matches.spans[element].join(hits, on="token", maintain_order="left")


def _at_first_word(tables: Tables, layer: Layer, hits: pl.DataFrame) -> pl.DataFrame:
    own = tables.occurrences[layer.name]
    rows = hits.select("token", "nucleus", overlaps=False).join(
        own.filter(pl.col("token").is_in(hits["token"].implode())),
        on="token",
        how="left",
        maintain_order="left_right",
    )
    if layer.has_positions:
        return rows.with_columns(pl.col("positions").fill_null(pl.concat_list("token")))
    return rows


def _spans(tables: Tables, layer: Layer, hits: pl.DataFrame, *, is_asked_for: bool) -> pl.DataFrame:
    """The smallest span that has all of the keyword, or else NIL on the keyword's own words."""
    hits = hits.select("token", "positions", "nucleus").with_row_index("match")
    overlapping = span_overlaps(tables, hits, layer.name)
    is_exact = pl.col("other_size") == pl.col("size")
    if layer.tree and not is_asked_for:  # in a tree, all words lie inside something larger
        overlapping = overlapping.filter(is_exact, pl.col("shared") == pl.col("size"))
    covers = overlapping.filter(pl.col("shared") == pl.col("size")).sort("other_size", "span")
    covers = covers.unique("match", keep="first")
    annotated = tables.occurrences[layer.name][covers["span"]].with_columns(
        covers["match"],
        nucleus=hits["nucleus"].gather(covers["match"]),
        overlaps=covers.select(~is_exact & (not is_asked_for)).to_series(),
    )
    unannotated = hits.join(covers, on="match", how="anti").with_columns(
        overlaps=pl.col("match").is_in(overlapping["match"].implode())
    )
    return pl.concat([annotated, unannotated], how="diagonal").sort("overlaps", "match")
