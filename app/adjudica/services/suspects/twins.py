"""For a suspect, the closest occurrence that is labelled as suggested."""

import polars as pl

from adjudica.detection.suspects.closest_context import closest_in_context
from adjudica.services.suspects.models import Trained


def twins_of(model: Trained, layer: str, rows: pl.DataFrame) -> pl.DataFrame:
    """The same words labelled as suggested, or else a place that the reason counts.

    They are rows of the layer, with the `row` of their suspect as `twin_of`.
    """
    rows = rows.filter(pl.col("suggestion") != pl.col("label"))
    columns = model.tables.occurrences[layer].columns
    words = pl.col("similarity").struct.field("word, any label")
    wanted = rows.select(*columns, "suggestion", words=words, twin_of="row")
    candidates = model.suspects.select(*columns, words=words)
    candidates = candidates.filter(pl.col("words").is_in(wanted["words"].implode()))
    by_words_and_label = candidates.partition_by("words", "label", as_dict=True)
    twins = [
        closest_in_context(model.tables, own, by_words_and_label[key]).with_columns(own["twin_of"])
        for key, own in wanted.partition_by("words", "suggestion", as_dict=True).items()
        if key in by_words_and_label
    ]
    examples = rows.select(pl.col("example").struct.unnest(), twin_of="row")
    twins.append(examples.filter(examples["label"] == rows["suggestion"]))
    found = pl.concat(one.select(*columns, "twin_of") for one in twins)
    return found.unique("twin_of", keep="first", maintain_order=True)
