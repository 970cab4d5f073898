"""What a layer's suspects have learnt from the decisions and verdicts in force."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from sqlalchemy import ColumnElement, exists, select

from adjudica.corpus.occurrences import OccurrenceId, find, occurrence_key
from adjudica.detection.suspects.feedback import Prior
from adjudica.detection.suspects.ordering import SuspectOrder
from adjudica.detection.suspects.precedents import with_precedents
from adjudica.services.actions import changed_since, latest_action_id
from adjudica.services.corpora import OpenCorpus
from adjudica.services.judgments.decisions import Choice, decisions_where
from adjudica.services.judgments.verdicts import Judgment, current_verdicts, visible_actions
from adjudica.services.suspects.models import Trained, trained
from adjudica.store.models import Action, Decision

MOST_OF_A_BULK_EDIT = 20
"""A bulk edit must not outweigh all other decisions, so only its first repairs are learnt from."""


@dataclass(frozen=True)
class Learnt:
    layer: str
    model: Trained
    standings: SuspectOrder
    """Of the undecided suspects."""


@dataclass(frozen=True)
class _Remembered:
    last_action: int
    decisions: pl.DataFrame
    """All the layer's that were in force then, with the `row` of their suspect if they have one."""
    ambiguous: frozenset[str]
    standings: SuspectOrder


def learnt(corpus: OpenCorpus, layer: str) -> Learnt | None:
    """None if the layer has nothing to suspect.

    It is learnt again only once the layer's decisions or verdicts have changed, in any process.
    """
    model = trained(corpus, layer)
    if model.suspects.is_empty():
        return None
    viewer, latest = corpus.person.id if corpus.is_blind else None, latest_action_id(corpus)
    known: _Remembered | None = model.learnt.get(viewer)
    if known is None or known.last_action != latest:
        known = model.learnt[viewer] = _caught_up(corpus, layer, model, known, latest)
    return Learnt(layer, model, known.standings)


def with_learnt_options(known: Learnt, rows: pl.DataFrame) -> pl.DataFrame:
    """Where reviewers agree on a label for suspects like these, suggest it, and say so."""
    return with_precedents(known.standings, known.model.tables.layer(known.layer), rows)


def _caught_up(
    corpus: OpenCorpus, layer: str, model: Trained, known: _Remembered | None, latest: int
) -> _Remembered:
    verdicts = current_verdicts(corpus, layer).values()
    ambiguous = frozenset(one.type for one in verdicts if one.value == Judgment.AMBIGUITY)
    if known is None:
        prior = corpus.workspace.cache.get(
            corpus.key("prior", model.path),
            lambda: Prior.of(model.tables, model.tables.layer(layer), model.suspects),
        )
        decisions = _decisions(corpus, layer, model)
    else:
        prior, decisions = known.standings.model.prior, _updated(corpus, layer, model, known)
        if decisions is known.decisions and ambiguous == known.ambiguous:
            return _Remembered(latest, decisions, ambiguous, known.standings)
    standings = SuspectOrder.after(prior, _judged(model, decisions), _of_types(model, ambiguous))
    return _Remembered(latest, decisions, ambiguous, standings)


def _updated(corpus: OpenCorpus, layer: str, model: Trained, known: _Remembered) -> pl.DataFrame:
    """Only the decisions of actions that were since made, undone or redone are read again."""
    since = changed_since(known.last_action)
    on_layer = exists().where(Decision.action_id == Action.id, Decision.layer == layer)
    with corpus.read() as session:
        query = select(Action.id).where(Action.corpus_id == corpus.id, since, on_layer)
        changed = session.scalars(query).all()
    if not changed:
        return known.decisions
    fresh = _decisions(corpus, layer, model, since)
    kept = known.decisions.filter(~pl.col("action_id").is_in(changed))
    return pl.concat([kept, fresh], rechunk=True).sort("id")


def _decisions(
    corpus: OpenCorpus, name: str, model: Trained, *conditions: ColumnElement[bool]
) -> pl.DataFrame:
    found = decisions_where(corpus, visible_actions(corpus), Decision.layer == name, *conditions)
    layer = model.tables.layer(name)
    rows = find(model.tables, layer, list(map(OccurrenceId.parse, found["occurrence"])))
    return found.with_columns(
        row=model.rows_of(rows.select(occurrence_key(layer, rows)).to_series())
    )


def _judged(model: Trained, decisions: pl.DataFrame) -> pl.DataFrame:
    """Each suspect's latest decision, as `SuspectOrder` and `with_precedents` read it."""
    # A repair is one judgment, however many words and copies it corrects.
    repair = pl.struct("action_id", pl.coalesce("repair", -pl.col("id")))
    decisions = decisions.drop_nulls("row").with_columns(is_main=repair.is_first_distinct())
    decisions = decisions.filter(pl.col("row").is_last_distinct())
    label_then = model.suspects["label"].gather(decisions["row"]).cast(pl.String)
    is_flag = pl.col("choice") == Choice.FLAG
    label_after = pl.when(~is_flag).then(pl.coalesce("new_label", "label"))
    moved = pl.col("new_head").is_not_null() | pl.col("new_occurrence").is_not_null()
    wrong = is_flag | moved | (label_after != label_then)
    telling = pl.all_horizontal(
        "is_main",
        pl.col("is_main").cum_sum().over("action_id") <= MOST_OF_A_BULK_EDIT,
        # A correction made before the training says nothing of the label that the model saw.
        wrong | (pl.col("label") == label_then),
    )
    given = pl.when(~moved, pl.col("new_label") != label_then).then("new_label")
    return decisions.select(
        "id",
        "row",
        "words",
        label=label_then,
        wrong=wrong,
        label_after=label_after,
        telling=telling,
        given=given,
    )


def _of_types(model: Trained, types: frozenset[str]) -> np.ndarray:
    wanted = pl.Series(list(types), dtype=pl.Categorical).implode()
    return model.suspects["type"].is_in(wanted).arg_true().cast(pl.Int32).to_numpy()
