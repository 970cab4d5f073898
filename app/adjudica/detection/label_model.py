"""The corpus's own model of a layer: how probable a label is, judging by all other occurrences.

Estimates from ever more specific contexts are interpolated, with Witten and Bell's weights.
"""

from dataclasses import dataclass

import polars as pl

from adjudica.corpus.layers import Kind
from adjudica.corpus.occurrences import last_tokens
from adjudica.detection.census import Census

CONTEXTS = (
    (),
    ("shape",),
    ("shape", "before"),
    ("shape", "before", "after"),
    ("shape", "word"),
    ("shape", "word", "after"),
    ("shape", "word", "before", "after"),
)
START, END = "START", "END"
"""What stands before and after a sentence."""

_RIVALS_FROM_EACH_CONTEXT = 2


@dataclass(frozen=True, eq=False)
class LabelModel:
    rows: pl.DataFrame
    """The census's counted occurrences, with `row`, and the tags `before` and `after` them."""
    contexts: pl.DataFrame
    """For each row, a hash of each of its contexts."""
    counts: list[pl.DataFrame]
    """For each kind of context: `context`, `compared` and `count`."""
    label_count: int

    def probabilities(self, rows: pl.Series) -> pl.Series:
        """The probability of the label that each of these rows has."""
        return self._estimate(rows, self.rows["compared"].gather(rows))

    def best_rivals(self, rows: pl.Series) -> pl.DataFrame:
        """For each row, the likeliest other label as `suggestion`, and its `probability`."""
        asked = pl.DataFrame({"row": rows, "own": self.rows["compared"].gather(rows)})
        found = []
        for contexts, counts in zip(self.contexts, self.counts, strict=True):
            wanted = asked.with_columns(context=contexts.gather(rows))
            seen = _commonest_first(counts.join(wanted, on="context", how="semi"), "count")
            seen = seen.group_by("context").head(_RIVALS_FROM_EACH_CONTEXT)
            found.append(wanted.join(seen, on="context").select("row", "own", "compared"))
        rivals = pl.concat(found).filter(pl.col("compared") != pl.col("own")).unique()
        rivals = rivals.with_columns(probability=self._estimate(rivals["row"], rivals["compared"]))
        best = _commonest_first(rivals, "probability").unique("row", keep="first")
        best = best.select("row", "probability", suggestion="compared")
        return asked.select("row").join(best, on="row", how="left", maintain_order="left")

    def _estimate(self, rows: pl.Series, labels: pl.Series) -> pl.Series:
        """The probability of each label at its row, with that row left out of the counts."""
        is_own = (labels == self.rows["compared"].gather(rows)).cast(pl.UInt32)
        estimate = pl.repeat(1 / max(self.label_count, 1), len(rows), eager=True)
        for contexts, counts in zip(self.contexts, self.counts, strict=True):
            totals = counts.group_by("context").agg(total=pl.sum("count"), labels=pl.len())
            seen = (
                pl.DataFrame({"context": contexts.gather(rows), "compared": labels})
                .join(counts, on=["context", "compared"], how="left", maintain_order="left")
                .join(totals, on="context", how="left", maintain_order="left")
            )
            support = seen["count"].fill_null(0) - is_own + estimate * seen["labels"]
            estimate = support / (seen["total"] - 1 + seen["labels"])
        return estimate


def fit_labels(census: Census) -> LabelModel:
    rows = census.rows.drop_nulls("compared").with_row_index("row")
    features = _features(census, rows)
    contexts = features.select(
        pl.struct(names).hash().alias(str(names)) if names else pl.repeat(0, pl.len())
        for names in CONTEXTS
    )
    counts = [
        rows.select("compared", context=column).group_by("context", "compared").len("count")
        for column in contexts
    ]
    rows = rows.with_columns(features["before", "after"])
    return LabelModel(rows, contexts, counts, rows["compared"].n_unique())


def _features(census: Census, rows: pl.DataFrame) -> pl.DataFrame:
    """The parts of each row's contexts: `shape`, `word`, and the tags `before` and `after` it.

    The tags are a token layer's own. On other layers they are POS tags, or else words.
    """
    tables, layer = census.tables, census.layer
    source = layer.name if layer.kind == Kind.TOKEN else tables.pos_layer
    tags = tables.labels_by_token(source).fill_null("_") if source else census.words
    sentence = tables.tokens["sentence"]
    first, last = rows["token"], last_tokens(rows)

    def neighbours(step: int, edge: str) -> pl.Expr:
        inside = sentence.shift(step) == sentence
        return pl.when(inside).then(tags.shift(step)).otherwise(pl.lit(edge, pl.Categorical))

    if layer.kind == Kind.TOKEN:
        word = tables.tokens["word"].gather(first).cast(pl.String)
        shape = [word.str.tail(2), word.str.contains(r"^\p{Lu}")]
    elif layer.kind == Kind.SPAN:
        shape = [tags.gather(first), tags.gather(last), last == first]
    else:
        shape = [tags.gather(first), tags.gather(rows["anchor"]), rows["anchor"] > first]
    return pl.select(
        shape=pl.DataFrame({str(number): part for number, part in enumerate(shape)}).hash_rows(),
        word=census.words.gather(first) if layer.kind == Kind.RELATION else rows["type"],
        before=neighbours(1, START).gather(first),
        after=neighbours(-1, END).gather(last),
    )


def _commonest_first(labels: pl.DataFrame, by: str) -> pl.DataFrame:
    return labels.sort(by, pl.col("compared").cast(pl.String), descending=[True, False])
