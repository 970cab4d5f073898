"""The problems of a stored corpus, and the tag sets that add to them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import polars as pl

from app.corpus.errors import Refused
from app.corpus.layers import Kind, Layer
from app.detection.problems import all_problems, tag_set
from app.services.concordance import Line, concordance
from app.services.corpora import OpenCorpus, change_settings
from app.services.correcting import LONGEST_LABEL
from app.services.tables import current_tables

LARGEST_TAG_SET = 10_000
COMMONEST_CAUSES = 30
_WORDS = Layer("", Kind.TOKEN)


@dataclass(frozen=True)
class Problem:
    file: str
    line: int
    layer: str | None
    cause: str
    near: Line | None
    """The nearest word, in its sentence."""


@dataclass(frozen=True)
class Problems:
    items: list[Problem]
    matching: int
    causes: dict[str, int]
    """The commonest, with how often each occurs in the whole corpus."""


def problems_of(corpus: OpenCorpus) -> pl.DataFrame:
    tables, allowed = current_tables(corpus), corpus.settings.allowed
    state = (tables.revision, allowed)

    def advance(known: tuple[object, pl.DataFrame] | None) -> tuple[object, pl.DataFrame]:
        return known if known and known[0] == state else (state, all_problems(tables, allowed))

    return corpus.workspace.cache.update(corpus.key("problems"), advance)[1]


def list_problems(corpus: OpenCorpus, cause: str, offset: int, limit: int) -> Problems:
    tables = current_tables(corpus)
    problems = all_problems(tables, corpus.settings.allowed)
    matching = problems.filter(cause=cause) if cause else problems
    shown = matching.slice(offset, limit)
    words = shown.select("token", label=pl.lit(None, pl.Categorical)).drop_nulls("token")
    lines = dict(zip(words["token"], concordance(corpus, tables, _WORDS, words), strict=True))
    causes = problems["cause"].value_counts().sort("count", "cause", descending=[True, False])
    return Problems(
        [
            Problem(file, line, layer if layer in tables.layers else None, own, lines.get(token))
            for file, line, layer, own, token in shown.iter_rows()
        ],
        matching.height,
        dict(causes.head(COMMONEST_CAUSES).rows()),
    )


def load_tag_set(corpus: OpenCorpus, layer: str, lines: Sequence[str]) -> list[str]:
    """Allow only these labels in the layer; none allows any."""
    labels = tag_set(current_tables(corpus).layer(layer), lines)
    if len(labels) > LARGEST_TAG_SET or any(len(label) > LONGEST_LABEL for label in labels):
        raise Refused(
            f"A tag set has at most {LARGEST_TAG_SET:,} labels of {LONGEST_LABEL} characters, "
            "one on each line."
        )
    change_settings(corpus, lambda old: replace(old, allowed=old.allowed | {layer: labels}))
    return labels
