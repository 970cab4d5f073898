"""Copies: sentences that have the same words, and the suspects at the same place in them."""

import weakref
from dataclasses import dataclass

import numpy as np
import polars as pl

from adjudica.corpus import schemas
from adjudica.corpus.layers import Layer
from adjudica.corpus.occurrences import has_named_anchor, positions
from adjudica.corpus.runs import counting_up, run_starts
from adjudica.corpus.tables import Tables
from adjudica.detection.suspects.options import changes_something


@dataclass(frozen=True)
class RepeatedSentences:
    table: pl.DataFrame
    """`start` (its first token), `size`, and `text`: the `start` of the first of its copies.

    They are sorted by `text` and `start`, and each is `number` (from 0) of its `count` copies.
    """
    row_of: pl.Series
    """For each sentence of the corpus, its row in `table`, or null if it occurs once."""

    def rows_at(self, tables: Tables, tokens: pl.Series) -> pl.Series:
        return self.row_of.gather(tables.tokens["sentence"].gather(tokens))


_known: dict[int, RepeatedSentences] = {}


def repeated_sentences(tables: Tables) -> RepeatedSentences:
    """Found once for each table of tokens, which a corpus's revisions share."""
    key = id(tables.tokens)
    if key not in _known:
        _known[key] = _find_repeated(tables)
        weakref.finalize(tables.tokens, _known.pop, key, None)
    return _known[key]


def _find_repeated(tables: Tables) -> RepeatedSentences:
    sizes = np.bincount(tables.array("sentence"), minlength=tables.sentences.height)
    words = pl.DataFrame({"word": tables.array("word"), "offset": counting_up(sizes)}).hash_rows()
    sums, starts = np.append(np.uint64(0), words.to_numpy().cumsum()), run_starts(sizes)
    hashes = sums[starts + sizes] - sums[starts]
    every = pl.DataFrame({"start": starts, "size": sizes, "hash": hashes}).with_row_index()
    table = every.filter(pl.col("hash").is_duplicated(), pl.col("size") > 0).with_columns(
        text=pl.first("start").over("hash"),
        number=pl.int_range(pl.len()).over("hash"),
        count=pl.len().over("hash").cast(pl.Int64),
    )
    table = table.sort("text", "start")
    row_of = every["start"].clear(every.height).scatter(table["index"], np.arange(table.height))
    return RepeatedSentences(table.drop("index", "hash"), row_of)


def places_in_copies(tables: Tables, layer: Layer, suspects: pl.DataFrame) -> pl.DataFrame:
    """The suspects that lie in repeated sentences, in their order, with codes to compare them by.

    - `row` in `suspects`, `label`, and the `start` of the sentence;
    - `words`: equal for the same words of the copies;
    - `annotation`: equal where those words also have the same label and head;
    - `place`: as `words`, but a span is at the same place as one that it might grow into.

    A word that stands alone has no context to show that it means the same each time. So it is at
    the same place only as those that have its label.
    """
    repeated = repeated_sentences(tables)
    at = repeated.rows_at(tables, suspects["token"])
    columns = schemas.columns_among(suspects, *schemas.TOKEN_REFERENCES, "slot", "label", "options")
    rows = suspects.select(columns).with_row_index("row").filter(at.is_not_null())
    rows = rows.hstack(repeated.table[at.drop_nulls()])
    start, own = pl.col("start"), positions(rows)
    new = pl.col("options").list.first().struct["new_positions"]
    longer = pl.when(new.list.len() > own.list.len()).then(new).otherwise(own)
    anchor = pl.col("anchor") - start if "anchor" in columns else pl.lit(None, pl.Int64)

    def code(tokens: pl.Expr) -> pl.Expr:
        return pl.struct(
            "text",
            *schemas.columns_among(rows, "slot"),
            offsets=(tokens - start).hash(),
            alone=pl.when(pl.col("size") == 1).then("label"),
            predicate=pl.when(has_named_anchor(layer)).then(anchor),
        ).hash()

    return rows.with_columns(words=code(own), place=code(longer)).select(
        "row",
        "label",
        "start",
        "words",
        annotation=pl.struct("words", "label", anchor=anchor).hash(),
        place=pl.first("place").over("words"),
    )


def without_copies(tables: Tables, layer: Layer, suspects: pl.DataFrame) -> pl.DataFrame:
    """Of the suspects at the same place in copies, only the best. Its repair settles the rest."""
    places = places_in_copies(tables, layer, suspects)
    settles = changes_something(pl.col("options").list.first(), pl.col("label"))
    later = places.filter(suspects["label", "options"][places["row"]].select(settles).to_series())
    later = later.filter(pl.col("start") != pl.first("start").over("place"))
    return suspects.filter(~pl.int_range(pl.len(), dtype=pl.UInt32).is_in(later["row"].implode()))


def copies_after(places: pl.DataFrame, decisions: pl.DataFrame) -> pl.DataFrame:
    """What decisions say of the undecided suspects at the same `places_in_copies`.

    `decisions` have `row`, `wrong` and `label_after`, which is null for a flag. The result has
    `row`, and `settled`: whether it needs no decision of its own. If not, it contradicts one:
    it `repeats_error` that was corrected, or differs from what was decided. `label_after` is the
    label that was given to the same words, if any.
    """
    decided = decisions.select("row", "wrong", "label_after").join(
        places, on="row", maintain_order="left"
    )
    undecided = places.filter(pl.col("place").is_in(decided["place"].implode()))
    pairs = undecided.join(decided, on="row", how="anti").join(
        decided.unique("annotation", keep="last", maintain_order=True),
        on="place",
        suffix="_decided",
        maintain_order="right",
    )

    def same(column: str) -> pl.Expr:
        return pl.col(column) == pl.col(f"{column}_decided")

    after = pl.col("label_after")
    corrected = pl.col("wrong") & after.is_not_null()
    is_already_so = corrected & (pl.col("label") == after)
    settled = pl.when(same("annotation")).then(~corrected).otherwise(is_already_so)
    contradicts = after.is_not_null() & (same("words") | same("label"))
    return (
        pairs.filter(settled | contradicts)
        .group_by("row")
        .agg(
            settled=settled.any(),
            repeats_error=same("annotation").any(),
            label_after=pl.when(same("words")).then(after).last(),
        )
    )
