"""The queue of suspects, in the light of all decisions so far."""

from dataclasses import dataclass, field

import polars as pl

from adjudica.corpus.layers import NIL, Kind
from adjudica.corpus.occurrences import find, identify
from adjudica.corpus.tables import Tables
from adjudica.detection.nil import span_overlaps
from adjudica.detection.suspects.closest_context import closest_in_context
from adjudica.services.corpora import OpenCorpus
from adjudica.services.judgments.concordance import Line, concordance
from adjudica.services.judgments.decisions import Choice
from adjudica.services.suspects.lessons import Learnt, learnt
from adjudica.services.suspects.models import Trained
from adjudica.services.tables import current_tables, rules_of

RECENT_DECISIONS = 50
MOST_ALIKE = 500
LEAST_ODDS, MOST_ODDS_APART = -1.0, 1.0
"""To be alike, a suspect must be likely now, and nearly as doubtful as the corrected one was."""
CLOSE_RESEMBLANCE = 0.4


@dataclass(frozen=True)
class Suspect:
    line: Line
    suggestion: str | None
    score: float
    reason: str
    exploring: bool
    """Chosen for what its decision would teach, not for its score."""
    twin: Line | None
    """The closest occurrence that is labelled as suggested."""


@dataclass(frozen=True)
class HitRate:
    """Of the latest decisions on single occurrences."""

    decisions: int = 0
    errors: int = 0


@dataclass(frozen=True)
class Alike:
    """Undecided suspects that probably need the same correction as one just made."""

    id: str
    """The occurrence that was corrected."""
    words: str
    label: str
    new_label: str
    ids: list[str]


@dataclass(frozen=True)
class SuspectQueue:
    suspects: list[Suspect] = field(default_factory=list)
    """In the order in which to decide them."""
    recent: HitRate = HitRate()
    alike: Alike | None = None
    """After this person's latest decision, if that was a correction."""
    edits_since_training: int = 0


def suspect_queue(corpus: OpenCorpus, layer: str, limit: int) -> SuspectQueue:
    known, tables = learnt(corpus, layer), current_tables(corpus)
    if known is None:
        return SuspectQueue()
    single = known.decisions.filter(pl.col("action_id").is_unique()).tail(RECENT_DECISIONS)
    own = known.decisions.filter(pl.col("user_id") == corpus.person.id).tail(1)
    return SuspectQueue(
        _shown(corpus, tables, known, _next(tables, known, limit)),
        HitRate(single.height, int((single["choice"] != Choice.KEEP).sum())),
        _alike(tables, known, own.join(single, on="id", how="semi")),
        tables.revision - known.model.tables.revision,
    )


def _next(tables: Tables, known: Learnt, limit: int) -> pl.DataFrame:
    standings, count = known.standings, limit
    while True:
        chosen = standings.next(count)
        rows = known.model.suspects[chosen["row"]].with_columns(chosen)
        standing = _still_standing(tables, known, rows)
        if standing.height >= min(limit, rows.height):
            return standing.head(limit)
        stale = chosen.join(standing, on="row", how="anti")["row"]
        standings, count = standings.without(stale.to_numpy()), 2 * count


def _still_standing(tables: Tables, known: Learnt, rows: pl.DataFrame) -> pl.DataFrame:
    """The model's rows that no edit has since overtaken, renumbered for the present tables."""
    then, layer = known.model.tables, tables.layer(known.layer)
    if tables.occurrences[layer.name] is then.occurrences[layer.name] or rows.is_empty():
        return rows
    now = find(tables, layer, identify(then, layer, rows))
    same = now["token"].is_not_null() & (now["label"].fill_null(NIL) == rows["label"])
    rows = rows.with_columns(now.drop("label")).filter(same)
    if layer.kind != Kind.SPAN:
        return rows
    met = span_overlaps(tables, rows.with_row_index("match"), layer.name)
    inside = met.filter(pl.col("shared") == pl.col("size"))["match"].implode()
    return rows.filter(
        (pl.col("label") != NIL) | ~pl.int_range(pl.len(), dtype=pl.UInt32).is_in(inside)
    )


def _shown(corpus: OpenCorpus, tables: Tables, known: Learnt, rows: pl.DataFrame) -> list[Suspect]:
    if rows.is_empty():
        return []
    layer = tables.layer(known.layer)
    rows, rules = _with_corrections(known, rows), rules_of(corpus)
    suggested = rows["suggestion"].drop_nulls().unique()
    if forbidden := [one for one in suggested if not rules.may_offer(tables, layer, one)]:
        suggestion = pl.col("suggestion")
        rows = rows.with_columns(pl.when(~suggestion.is_in(forbidden)).then(suggestion))
    twins = _still_standing(tables, known, _twins(known.model, known.layer, rows))
    columns = tables.occurrences[layer.name].columns
    lines = concordance(corpus, tables, layer, pl.concat([rows[columns], twins[columns]]))
    twin_of = dict(zip(twins["twin_of"], lines[rows.height :], strict=True))
    judgments = rows.select("suggestion", "score", "reason", "exploring").to_dicts()
    return [
        Suspect(line, twin=twin_of.get(row), **judgment)
        for line, row, judgment in zip(lines, rows["row"], judgments, strict=False)
    ]


def _with_corrections(known: Learnt, rows: pl.DataFrame) -> pl.DataFrame:
    """Where a suspect is much like a corrected one, suggest the same, and say so."""
    if known.corrections.is_empty():
        return rows
    corrections = known.corrections.reverse()  # so that a tie goes to the latest
    feedback = known.standings.model
    resemblance = feedback.resemblance(rows["row"].to_numpy(), corrections["row"].to_numpy())
    resemblance *= rows["label"].to_numpy()[:, None] == corrections["label"].to_numpy()
    closest = corrections[resemblance.argmax(axis=1)]
    close = pl.lit(resemblance.max(axis=1) >= CLOSE_RESEMBLANCE)
    words, label = pl.lit(closest["words"]), pl.lit(closest["new_label"])
    reason = pl.format("Like “{}”, which a reviewer made {}. {}", words, label, "reason")
    return rows.with_columns(
        suggestion=pl.when(close).then(label.cast(pl.Categorical)).otherwise("suggestion"),
        reason=pl.when(close).then(reason).otherwise("reason"),
    )


def _twins(model: Trained, layer: str, rows: pl.DataFrame) -> pl.DataFrame:
    """The same words labelled as suggested, or else a place that the reason counts."""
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


def _alike(tables: Tables, known: Learnt, decision: pl.DataFrame) -> Alike | None:
    """The same words, label, tags and role, doubted for the same reason."""
    made = known.corrections.join(decision, on="id", how="semi")
    if made.is_empty() or made["choice"].item() != Choice.RELABEL:
        return None
    last, standings = made.row(0, named=True), known.standings
    prior, corrected = standings.model.prior, last["row"]
    words, roles = prior.similarity["word"], prior.similarity["tags and role"]
    same = standings.rows[
        (words[standings.rows] == words[corrected]) & (standings.odds > LEAST_ODDS)
    ]
    as_doubtful = prior.odds[same] > prior.odds[corrected] - MOST_ODDS_APART
    rows = known.model.suspects[same[as_doubtful & (roles[same] == roles[corrected])][:MOST_ALIKE]]
    suggestions = [last["new_label"], known.model.suspects["suggestion"][corrected]]
    rows = rows.filter(pl.col("label") == last["label"], pl.col("suggestion").is_in(suggestions))
    rows = _still_standing(tables, known, rows)
    ids = (
        [str(one) for one in identify(tables, tables.layer(known.layer), rows)] if len(rows) else []
    )
    if not ids:
        return None
    return Alike(last["occurrence"], last["words"], last["label"], last["new_label"], ids)
