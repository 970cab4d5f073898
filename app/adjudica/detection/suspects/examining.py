"""From a layer to the signals, suggestion and reason of each of its occurrences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from adjudica.corpus.layers import NIL, Layer
from adjudica.corpus.progress import Progress, part_of, silent
from adjudica.corpus.tables import Tables
from adjudica.detection.census import take_census
from adjudica.detection.counting import Compare, Counting
from adjudica.detection.suspects import signals
from adjudica.detection.suspects.cues import Cues
from adjudica.detection.suspects.facets import Facet, facets_of
from adjudica.detection.suspects.likeness import likenesses
from adjudica.detection.suspects.missed import OUTSIDE, Tagging, missed_spans, tag_words
from adjudica.detection.suspects.reasons import Reasons
from adjudica.detection.suspects.tallies import tally
from adjudica.detection.suspects.text import Text, tokens_in
from adjudica.detection.suspects.values import Codes, Floats
from adjudica.detection.suspects.views import Views, fit_of_layer, take_views

USUAL_FIT = 0.95
"""Stands in for the fit of another layer where there is none."""


@dataclass(frozen=True)
class Findings:
    """About one facet of a layer, in one stretch of the corpus."""

    layer: Layer
    rows: pl.DataFrame
    """The layer's columns, `suggestion` and `reason`."""
    signals: pl.DataFrame
    likeness: pl.DataFrame
    labels: Codes
    example: Codes
    """For each row, another that its reason counts for the suggestion."""


def examine(
    tables: Tables, layer_name: str, set_aside: Sequence[str] = (), progress: Progress = silent
) -> Iterator[Findings]:
    text = Text(tables, tables.layer(layer_name))
    rows, tagging = _occurrences(tables, layer_name, set_aside), None
    if rows.is_empty():
        return
    if text.layer.is_flat_span:
        tagging = tag_words(text)
        rows = pl.concat([rows, missed_spans(text, tagging, rows)])
        rows = rows.sort("token", "positions", "slot")
    progress(0.05)
    other_fit = _fit_of_other_layer(text)
    facets = [facet for stretch in text.stretches(rows) for facet in facets_of(text, stretch)]
    done = np.cumsum([0, *(facet.rows.height for facet in facets)])
    shares = 0.2 + 0.8 * done / done[-1]
    for facet, start, end in zip(facets, shares, shares[1:], strict=False):
        yield _examine_facet(text, facet, tagging, other_fit, part_of(progress, start, end))


def _occurrences(tables: Tables, layer_name: str, set_aside: Sequence[str]) -> pl.DataFrame:
    """All that count, NILs among them."""
    compare = Compare.LABELS if tables.layers[layer_name].tree else Compare.BOTH
    census = take_census(tables, layer_name, Counting(compare=compare, set_aside=(*set_aside,)))
    counted = pl.col("compared").is_not_null()
    if census.layer.tree:
        counted |= pl.col("slot") > 0  # the census counts a unary chain once
    return census.rows.filter(counted).select(tables.occurrences[layer_name].columns)


def _fit_of_other_layer(text: Text) -> Floats:
    """A word that is odd on one layer is often mislabelled on another."""
    for name in (text.class_layer, text.tree_layer):
        if name and name != text.layer.name:
            return fit_of_layer(Text(text.tables, text.tables.layers[name]))
    return np.full(text.tables.tokens.height, USUAL_FIT, np.float32)


def _examine_facet(
    text: Text, facet: Facet, tagging: Tagging | None, other_fit: Floats, progress: Progress
) -> Findings:
    cues, labels = Cues(text, facet.rows, facet.own), facet.labels.codes
    views = take_views(cues, facet, part_of(progress, 0, 0.7))
    reasons, overall = Reasons(len(labels)), signals.OverAllCues(labels, views.doubt)
    suggestion = _to_show(facet, views, tagging)
    for number, cue in enumerate(cues.all):
        counted = tally(cue.codes, labels, views.suggestion)
        overall.consider(cue.codes, counted)
        reasons.consider(cue, tally(cue.codes, labels, suggestion) if tagging else counted)
        progress(0.7 + 0.25 * number / len(cues.all))
    found = {
        **signals.of_views(views),
        **overall.signals(),
        **signals.of_counts(cues, labels, views.suggestion),
        **signals.of_its_like(cues, labels, views),
        **signals.of_nearby(cues, views.doubt),
        **signals.of_form(cues),
        **signals.of_each_word(cues, views, tagging),
        "fit on another layer": signals.log_odds(other_fit[cues.last]),
    }
    scope = " (in this part of the corpus)" if text.stretch_count > 1 else ""
    rows = facet.rows.with_columns(
        suggestion=facet.written(suggestion).cast(pl.Categorical),
        reason=reasons.worded(facet, suggestion) + scope,
    )
    likeness = likenesses(cues, facet, views.suggestion)
    return Findings(text.layer, rows, signals.as_table(found), likeness, labels, reasons.example)


def _to_show(facet: Facet, views: Views, tagging: Tagging | None) -> Codes:
    """NIL can outnumber every label, and so be the likeliest even for what is plainly a span."""
    if tagging is None:
        return views.suggestion
    looks_like_a_span = tagging.roles[tokens_in(facet.rows["token"]), OUTSIDE] < 0.5
    removal = (facet.named(views.suggestion) == NIL).to_numpy()
    has_another = views.runner_up != facet.labels.codes
    return np.where(removal & looks_like_a_span & has_another, views.runner_up, views.suggestion)
