"""Errors planted in entity corpora, to fit on: the benchmark has few real ones of some kinds.

Run as a script, it prints how many of each kind are found and repaired exactly.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl
from real_errors.benchmark import HERE
from suspect_tasks import NO_FIX

from adjudica.corpus.layers import NIL
from adjudica.corpus.tables import Tables
from adjudica.detection.suspects.model import find_suspects
from adjudica.detection.suspects.repairs import repairs_of
from adjudica.formats.base import ReadOptions
from adjudica.formats.loading import tables_from_paths

TO_PLANT_IN = (
    ("en", "wikigold", "col2"),
    ("en", "wnut17/emerging.test.annotated", "col2"),
    ("en", "anatem-iobes", "col2"),
    ("de", "germeval2014", "col3"),
)
"""Each corpus's language, its path under `corpora/columns`, and its layer."""
RATES = {
    "relabelled": 0.02,
    "dropped": 0.03,
    "invented": 0.02,
    "grown": 0.012,
    "shrunk": 0.03,
    "split": 0.015,
    "joined": 0.04,
}
"""The share of the spans at which each kind of error is tried. Not all are possible everywhere."""

Span = tuple[range, str]


@dataclass(frozen=True)
class Error:
    kind: str
    right: list[Span]
    wrong: list[Span]

    @property
    def words(self) -> list[int]:
        return [word for words, _ in self.right + self.wrong for word in words]


@dataclass(frozen=True)
class Planted:
    """A corpus of one layer, with the errors that were put into it."""

    tables: Tables
    layer: str
    errors: list[Error]

    def errors_at(self, rows: pl.DataFrame) -> np.ndarray:
        """For each row, the number of the error that it touches, or `NO_FIX`."""
        numbers = {word: number for number, one in enumerate(self.errors) for word in one.words}
        touched = pl.element().replace_strict(numbers, default=NO_FIX, return_dtype=pl.Int64)
        return rows["positions"].list.eval(touched).list.max().to_numpy()

    def outcomes(self, suspects: pl.DataFrame) -> pl.DataFrame:
        """For each error: its `kind`, whether a suspect `found` it, and the first `repaired` it."""
        repairs = repairs_of(self.tables, self.tables.layer(self.layer), suspects, most_options=1)
        numbers = self.errors_at(suspects).tolist()
        firsts = {number: row for row, number in reversed(list(enumerate(numbers)))}
        return pl.DataFrame(
            {
                "kind": error.kind,
                "found": number in firsts,
                "repaired": _undoes(repairs.filter(suspect=firsts.get(number, -1)), error),
            }
            for number, error in enumerate(self.errors)
        )


@cache
def planted_corpora(shared: Path, seed: int = 0) -> list[tuple[str, Planted]]:
    """Each with its language."""
    folder = shared / "corpora" / "columns"
    return [
        (language, plant(tables_from_paths([folder / path], ReadOptions())[0], layer, seed))
        for language, path, layer in TO_PLANT_IN
    ]


def plant(tables: Tables, layer: str, seed: int = 0) -> Planted:
    """Other layers are left out, since they would give the errors away."""
    rows = tables.occurrences[layer]
    spans = [(range(at[0], at[-1] + 1), label) for at, label in rows["positions", "label"].rows()]
    errors, taken = [], set()
    for error in _errors(tables, spans, np.random.default_rng(seed)):
        if taken.isdisjoint(error.words):
            errors.append(error)
            taken.update(error.words)
    kept = [span for span in spans if span[0][0] not in taken]
    after = kept + [span for error in errors for span in error.wrong]
    planted = pl.DataFrame(
        [{"token": at[0], "label": label, "positions": list(at), "slot": 0} for at, label in after],
        rows.schema,
    )
    only = replace(
        tables, layers={layer: tables.layers[layer]}, occurrences={layer: planted.sort("token")}
    )
    return Planted(only, layer, errors)


def _errors(tables: Tables, spans: list[Span], random: np.random.Generator) -> Iterator[Error]:
    sentence = np.append(tables.array("sentence"), -1)
    free = np.ones(tables.tokens.height, bool)
    free[[word for words, _ in spans for word in words]] = False
    tempting = _temptations(tables, free)
    kinds = random.choice([*RATES, ""], len(spans), p=[*RATES.values(), 1 - sum(RATES.values())])
    for span, following, kind in zip(spans, spans[1:], kinds.tolist(), strict=False):
        (words, label), start, at_start = span, following[0][0], random.random() < 0.5
        beside = words[0] - 1 if at_start else words.stop
        other_label = spans[random.integers(len(spans))][1]
        if kind == "relabelled" and other_label != label:
            yield Error(kind, [span], [(words, other_label)])
        elif kind == "dropped":
            yield Error(kind, [span], [])
        elif kind == "invented":
            word = random.choice(len(free), p=tempting)
            yield Error(kind, [], [(range(word, word + 1), label)])
        elif kind == "grown" and sentence[beside] == sentence[words[0]] and free[beside]:
            wider = range(min(beside, words[0]), max(beside + 1, words.stop))
            yield Error(kind, [span], [(wider, label)])
        elif kind == "shrunk" and len(words) > 1:
            yield Error(kind, [span], [(words[1:] if at_start else words[:-1], label)])
        elif kind == "split" and len(words) > 1:
            cut = random.integers(1, len(words))
            yield Error(kind, [span], [(words[:cut], label), (words[cut:], label)])
        elif kind == "joined" and start <= words.stop + 1 and sentence[start] == sentence[words[0]]:
            yield Error(kind, [span, following], [(range(words[0], following[0].stop), label)])


def _temptations(tables: Tables, free: np.ndarray) -> np.ndarray:
    """The probability that each word is the one taken for a span: its like are often in one."""
    words = tables.tokens["word"].cast(pl.String)
    rows = pl.DataFrame({"word": words, "inside": ~free, "case": words.str.contains(r"^\p{Lu}")})
    share = pl.col("inside").mean()
    rarity = pl.len().over("word") ** -0.5
    weights = rows.select((share.over("word") + share.over("case")) * rarity).to_series() * free
    return (weights / weights.sum()).to_numpy()


def _undoes(repair: pl.DataFrame, error: Error) -> bool:
    spans = {(tuple(words), label) for words, label in error.wrong}
    for row in repair.iter_rows(named=True):
        spans.discard((tuple(row["positions"]), row["label"]))
        if row["new_label"] != NIL:
            spans.add((tuple(row["new_positions"] or row["positions"]), row["new_label"]))
    return spans == {(tuple(words), label) for words, label in error.right}


def main() -> None:
    """With other errors than those fitted on, among twice as many suspects as errors."""
    outcomes = pl.concat(
        one.outcomes(find_suspects(one.tables, one.layer).head(2 * len(one.errors)))
        for _, one in planted_corpora(HERE.parent, seed=1)
    )
    totals = outcomes.group_by("kind").agg(pl.len().alias("planted"), pl.sum("found", "repaired"))
    print(totals.sort("kind").write_csv(separator="\t"))


if __name__ == "__main__":
    main()
