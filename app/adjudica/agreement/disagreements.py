"""The places where annotators differ, each with the versions to choose from.

A disagreement holds all that must be settled together, so that any choice leaves valid annotation:
spans that overlap, brackets that cross, and heads that could form a cycle or a second root.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from adjudica.agreement.alignment import Alignment
from adjudica.agreement.annotators import labels_every_word
from adjudica.agreement.matching import all_occurrences, has_any_word
from adjudica.agreement.pairing import NONE, Numbers
from adjudica.corpus.layers import NIL, Kind
from adjudica.corpus.occurrences import joined_words


@dataclass(frozen=True, eq=False)
class Disagreements:
    """Words are the first annotator's tokens. Each table is sorted by `case`, numbered from 0."""

    cases: pl.DataFrame
    """`case`, `token`, `positions` (all the words in dispute) and `type`."""
    versions: pl.DataFrame
    """`case`, `text`, `annotators` (their numbers) and `majority`. Like versions have one text."""
    parts: pl.DataFrame
    """Everyone's occurrences: `case`, `annotator`, `label`, `token`, `positions`, `anchor`."""


def find_disagreements(alignment: Alignment) -> Disagreements:
    """The disagreements on words that the first annotator has, since that text gets edited."""
    tokens = alignment.annotators[0].tables.tokens
    parts = _disputed(alignment)
    parts = parts.with_columns(case=_groups(alignment, parts))
    is_outside = pl.max_horizontal(pl.col("positions").list.max(), "anchor") >= tokens.height
    parts = parts.filter(~is_outside.any().over("case"))
    words = parts.select("case", "positions").explode("positions")
    cases = words.group_by("case").agg(pl.col("positions").unique().sort())
    versions = _versions(alignment, cases, parts)

    is_open = (pl.len() > 1).over("case")
    if labels_every_word(alignment.layer):
        # What the first annotator skipped is still to be filled in, even if the rest agree.
        is_open |= ~pl.col("annotators").list.contains(0).any().over("case")
    cases = cases.join(versions.filter(is_open), on="case", how="semi")
    cases = cases.with_columns(token=pl.col("positions").list.first())
    cases = cases.sort("token", pl.col("positions").list.len(), "case").with_row_index("number")

    def renumbered(rows: pl.DataFrame, *order: str) -> pl.DataFrame:
        rows = rows.join(cases.select("case", "number"), on="case", maintain_order="left")
        return rows.with_columns(case="number").drop("number").sort(order, maintain_order=True)

    return Disagreements(
        cases.select(
            "token", "positions", case="number", type=joined_words(cases, tokens["folded"])
        ),
        renumbered(versions, "case", "text"),
        renumbered(parts.drop("place", "unlabelled", "exact"), "case"),
    )


def _disputed(alignment: Alignment) -> pl.DataFrame:
    """The occurrences that are missing from some annotator who judged their words."""
    rows = all_occurrences(alignment)
    could_have = sum(
        ~has_any_word(rows, ~one.seen) for one in alignment.annotations[1:]
    ) + np.where(labels_every_word(alignment.layer), 1, ~has_any_word(rows, ~alignment.seen[:, 0]))
    have = rows.select(pl.len().over("exact")).to_series().to_numpy()
    disputed = rows.filter(have < could_have)
    # A stack of labels on the same words is settled as a whole.
    return rows.filter(pl.col("place").is_in(disputed["place"].implode()))


def _groups(alignment: Alignment, parts: pl.DataFrame) -> Numbers:
    """A number for each disputed occurrence, equal for those that must be settled together."""
    layer = alignment.layer
    if layer.kind == Kind.TOKEN or parts.is_empty():
        return parts["token"].to_numpy()
    if layer.is_dependency_tree:
        return _groups_of_heads(alignment, parts)
    rows = parts.with_row_index("row")
    if layer.tree:
        links = [_first_with_same(rows, "place"), _crossing(alignment, rows)]
    else:
        links = [_first_with_same(rows.explode("positions"), "positions", "anchor")]
    return _components(pl.concat(links), parts.height, "weak")


def _first_with_same(rows: pl.DataFrame, *columns: str) -> pl.DataFrame:
    return rows.select("row", row_right=pl.col("row").first().over(columns))


def _crossing(alignment: Alignment, rows: pl.DataFrame) -> pl.DataFrame:
    sentence = alignment.sentences[rows["token"].to_numpy()]
    brackets = rows.select("row", "positions", sentence=sentence)
    ours, theirs = pl.col("positions"), pl.col("positions_right")
    common = ours.list.set_intersection(theirs).list.len()
    cross = (common > 0) & (common < pl.min_horizontal(ours.list.len(), theirs.list.len()))
    return brackets.join(brackets, on="sentence").filter(cross).select("row", "row_right")


def _groups_of_heads(alignment: Alignment, parts: pl.DataFrame) -> Numbers:
    """Group the words whose disputed heads could form a cycle.

    A cycle in any mixture of the annotators' trees lies in one strong component of their union.
    """
    edges = pl.concat(one.rows for one in alignment.annotations).filter(pl.col("anchor") != NONE)
    count = len(alignment.sentences)
    component = _components(edges.select("token", "anchor"), count, "strong")
    token = parts["token"].to_numpy()
    heads_differ = parts.select(pl.col("anchor").n_unique().over("token") > 1).to_series()
    return np.where(heads_differ.to_numpy(), count + component[token], token)


def _components(edges: pl.DataFrame, count: int, connection: str) -> Numbers:
    graph = sparse.csr_array((np.ones(edges.height), tuple(edges.to_numpy().T)), (count, count))
    return np.asarray(connected_components(graph, connection=connection)[1], dtype=np.int64)


def _versions(alignment: Alignment, cases: pl.DataFrame, parts: pl.DataFrame) -> pl.DataFrame:
    """The distinct versions of each case, from the annotators who judged all its words."""
    voters = pl.concat(
        cases.filter(~has_any_word(cases, ~one.seen)).select("case").with_columns(annotator=number)
        for number, one in enumerate(alignment.annotations)
    )
    own = (
        parts.with_columns(text=_describe(alignment, cases, parts))
        .group_by("case", "annotator")
        .agg(pl.col("text").str.join(" + "), same=pl.struct("place", "label").hash())
    )
    votes = voters.join(own, on=["case", "annotator"], how="left", maintain_order="left")
    versions = votes.group_by("case", "same", maintain_order=True).agg(
        pl.col("text").first().fill_null(NIL), annotators="annotator"
    )
    count = pl.col("annotators").list.len()
    # Two versions read alike where they differ only in which of two equal words they mean.
    copy = pl.int_range(1, pl.len() + 1).over("case", "text")
    text = pl.when(copy > 1).then(pl.format("{} ({})", "text", copy)).otherwise("text")
    return versions.select(
        "case", "annotators", text=text, majority=2 * count > count.sum().over("case")
    )


def _describe(alignment: Alignment, cases: pl.DataFrame, parts: pl.DataFrame) -> pl.Series:
    """`LOC` on all the words of the case, `LOC: york` on some, `nsubj of barks` with an anchor."""
    folded = alignment.annotators[0].tables.tokens["folded"]
    text = pl.col("label").cast(pl.String)
    if alignment.layer.kind == Kind.RELATION:
        anchor = pl.lit(folded.gather(parts["anchor"].replace(NONE, None)).cast(pl.String))
        shown = ~pl.lit(alignment.layer.tree) | (pl.col("anchor").n_unique().over("case") > 1)
        text = pl.coalesce(pl.when(shown).then(text + " of " + anchor), text)
    size = pl.col("positions").list.len()
    sizes = cases.select("case", whole=size)
    with_words = text + ": " + pl.lit(joined_words(parts, folded))
    parts = parts.join(sizes, on="case", how="left", maintain_order="left")
    return parts.select(
        pl.when(size < pl.col("whole")).then(with_words).otherwise(text)
    ).to_series()
