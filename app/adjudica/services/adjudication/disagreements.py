"""A layer's disagreements in a stored corpus: which are settled, and what stands there now."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple
from zlib import crc32

import polars as pl
from sqlalchemy import select

from adjudica.agreement.disagreements import Disagreements, find_disagreements
from adjudica.agreement.pairing import NONE
from adjudica.corpus.annotations import annotations_in
from adjudica.corpus.layers import NIL, Layer
from adjudica.corpus.occurrences import OccurrenceId, find, identify, joined_words
from adjudica.corpus.progress import Progress
from adjudica.corpus.tables import Tables
from adjudica.services.actions import in_force
from adjudica.services.adjudication.report import alignment_of
from adjudica.services.corpora import OpenCorpus
from adjudica.services.tables import current_tables
from adjudica.store.models import Action, Settlement


@dataclass(frozen=True, eq=False)
class Adjudication:
    name: str
    annotators: list[str]
    tables: Tables
    """The first annotator's, as imported."""
    layer: Layer
    """The one that adjudication edits."""
    found: Disagreements
    """Its `cases` also have a lasting `id`, and come type by type, the most disputed first."""


class Value(NamedTuple):
    label: str
    head: int | None = None
    """On a dependency layer, the place of the word's head, or `ROOT`."""


State = dict[OccurrenceId, Value]
"""What stands on each occurrence that some annotator has in a disagreement."""


@dataclass(frozen=True)
class Version:
    text: str
    annotators: list[str]
    majority: bool
    state: State

    @property
    def label(self) -> str:
        """Its first, which gives it its colour."""
        return next((value.label for value in self.state.values() if value.label != NIL), NIL)


@dataclass(frozen=True)
class Disagreement:
    id: str
    type: str
    versions: list[Version]
    settled: str | None
    """The text of the version that was chosen."""
    imported: State
    now: State | None
    """None where an update of the corpus has changed the words."""

    @property
    def edited(self) -> bool:
        """Whether something else stands there than what was imported or chosen."""
        chosen = (version.state for version in self.versions if version.text == self.settled)
        return self.now != next(chosen, self.now if self.settled else self.imported)

    @property
    def labels_now(self) -> str:
        labels = (value.label for value in (self.now or {}).values())
        return " + ".join(label for label in labels if label != NIL) or NIL

    @property
    def stamp(self) -> str:
        """Changes whenever the case does, so that a page cannot overwrite what it did not show."""
        return f"{crc32(repr((self.settled, self.now)).encode()):08x}"


def adjudication_of(corpus: OpenCorpus, layer: str) -> Adjudication:
    def prepare(corpus: OpenCorpus, progress: Progress) -> Adjudication:
        alignment = alignment_of(corpus, layer)
        progress(0.4)
        found, tables = find_disagreements(alignment), alignment.annotators[0].tables
        name = word_names(tables, found.cases["token"])
        cases = found.cases.with_columns(
            id=pl.format("{}-{}", name, pl.int_range(pl.len()).over("token"))
        )
        order = pl.len().over("type").alias("count"), pl.col("case").min().over("type"), "case"
        cases = cases.sort(order, descending=[True, False, False])
        edited = tables.layer(alignment.layer.name)
        return Adjudication(layer, alignment.names, tables, edited, replace(found, cases=cases))

    return corpus.prepared(corpus.key("adjudication", layer), "Finding disagreements", prepare)


def word_names(tables: Tables, tokens: pl.Series) -> pl.Series:
    """What tells a word from all others, in any revision."""
    blocks = tables.blocks["id"].gather(tables.tokens["block"].gather(tokens))
    return blocks.cast(pl.String) + "-" + tables.tokens["place"].gather(tokens).cast(pl.String)


def standing(corpus: OpenCorpus, adjudication: Adjudication) -> pl.DataFrame:
    """The adjudication's cases, with the version that `settled` each and its `action`, or null."""
    query = select(Settlement.disagreement, Settlement.version, Settlement.action_id).join(Action)
    query = query.where(in_force(corpus), Settlement.layer == adjudication.name).order_by(
        Settlement.id
    )
    with corpus.read() as session:
        rows = [tuple(row) for row in session.connection().execute(query)]
    schema = {"id": pl.String, "settled": pl.String, "action": pl.Int64}
    latest = pl.DataFrame(rows, schema, orient="row").unique("id", keep="last")
    return adjudication.found.cases.join(latest, on="id", how="left", maintain_order="left")


def cases_of(
    corpus: OpenCorpus, adjudication: Adjudication, rows: pl.DataFrame
) -> list[Disagreement]:
    """For rows of `standing`."""
    wanted = pl.col("case").is_in(rows["case"].implode())
    parts = parts_of(adjudication, rows)
    ids = identify(adjudication.tables, adjudication.layer, parts)
    held: dict[tuple[int, int], State] = defaultdict(dict)
    disputed: dict[int, State] = defaultdict(dict)
    owners = parts.select("case", "annotator").iter_rows()
    for owner, one, value in zip(
        owners, ids, _values(adjudication.tables, adjudication.layer, parts), strict=True
    ):
        held[owner][one], disputed[owner[0]][one] = value, Value(NIL)

    versions: dict[int, list[Version]] = defaultdict(list)
    for row in adjudication.found.versions.filter(wanted).iter_rows(named=True):
        state = disputed[row["case"]] | held[row["case"], row["annotators"][0]]
        names = [adjudication.annotators[number] for number in row["annotators"]]
        versions[row["case"]].append(Version(row["text"], names, row["majority"], state))

    imported, words_then = _look_up(adjudication.tables, adjudication.layer, ids)
    now, words_now = _look_up(current_tables(corpus), adjudication.layer, ids)
    return [
        Disagreement(
            id,
            type,
            versions[case],
            settled,
            {one: imported[one] for one in disputed[case]},
            {one: now[one] for one in disputed[case]}
            if all(words_now[one] == words_then[one] for one in disputed[case])
            else None,
        )
        for case, id, type, settled in rows.select("case", "id", "type", "settled").iter_rows()
    ]


def parts_of(adjudication: Adjudication, cases: pl.DataFrame) -> pl.DataFrame:
    """The annotators' occurrences in these cases, as rows of the edited layer."""
    parts = adjudication.found.parts.filter(pl.col("case").is_in(cases["case"].implode()))
    slot = pl.int_range(pl.len()).over("case", "annotator", "positions", "anchor")
    parts = parts.with_columns(pl.col("anchor").replace(NONE, None), slot=slot)
    schema = adjudication.tables.occurrences[adjudication.layer.name].schema
    return parts.select("case", "annotator", *(pl.col(name).cast(schema[name]) for name in schema))


def _look_up(
    tables: Tables, layer: Layer, ids: Sequence[OccurrenceId]
) -> tuple[State, dict[OccurrenceId, str | None]]:
    """What stands on these occurrences, and their words.

    In a tree they come with the length of their sentence, since a new word moves heads' places.
    """
    ids = list(dict.fromkeys(ids))
    rows = find(tables, layer, ids)
    words = joined_words(rows, tables.tokens["folded"])
    if layer.tree:
        sentences = tables.tokens["sentence"]
        own = sentences.gather(rows["token"])
        length = sentences.search_sorted(own, "right") - sentences.search_sorted(own, "left")
        words += "/" + length.cast(pl.String)
    values = _values(tables, layer, rows)
    return dict(zip(ids, values, strict=True)), dict(zip(ids, words, strict=True))


def _values(tables: Tables, layer: Layer, rows: pl.DataFrame) -> list[Value]:
    return [Value(one.label, one.head) for one in annotations_in(tables, layer, rows)]
