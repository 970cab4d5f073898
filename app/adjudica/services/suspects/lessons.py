"""What a layer's suspects have learnt from the decisions and verdicts in force."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from adjudica.corpus.occurrences import OccurrenceId, find, occurrence_key
from adjudica.detection.suspects.feedback import Prior
from adjudica.detection.suspects.options import option
from adjudica.detection.suspects.ordering import SuspectOrder
from adjudica.services.corpora import OpenCorpus
from adjudica.services.judgments.decisions import Choice, decisions_where
from adjudica.services.judgments.verdicts import Judgment, current_verdicts, visible_actions
from adjudica.services.suspects.models import Trained, trained
from adjudica.store.models import Decision

CLOSE_RESEMBLANCE = 0.4
MOST_OF_A_BULK_EDIT = 20
"""A bulk edit is one judgment, and must not outweigh all the others."""


@dataclass(frozen=True)
class Learnt:
    layer: str
    model: Trained
    decisions: pl.DataFrame
    """Each occurrence's latest, oldest first, with the `row` of its suspect if it has one."""
    corrections: pl.DataFrame
    """Those that were learnt from and that name a new label."""
    standings: SuspectOrder
    """Of the undecided suspects."""


def learnt(corpus: OpenCorpus, layer: str) -> Learnt | None:
    """None if the layer has nothing to suspect."""
    model = trained(corpus, layer)
    if model.suspects.is_empty():
        return None
    key = corpus.key("prior", model.path)
    prior = corpus.workspace.cache.get(
        key, lambda: Prior.of(model.tables, model.tables.layer(layer), model.suspects)
    )
    decisions = decisions_where(corpus, visible_actions(corpus), Decision.layer == layer)
    decisions = decisions.unique("occurrence", keep="last", maintain_order=True)
    decisions = decisions.with_columns(row=_rows_of(model, layer, decisions["occurrence"]))
    label_then = model.suspects["label"].gather(decisions["row"]).cast(pl.String)
    judged = pl.coalesce(pl.when(pl.col("choice") == Choice.RELABEL).then("new_label"), "label")
    moved = pl.col("new_head").is_not_null() | pl.col("new_occurrence").is_not_null()
    wrong = (pl.col("choice") == Choice.FLAG) | moved | (judged != label_then)
    decisions = decisions.with_columns(wrong=wrong).drop_nulls("row")
    telling = pl.all_horizontal(
        # A correction made before the training says nothing of the label that the model saw.
        pl.col("wrong") | (pl.col("label") == label_then),
        pl.int_range(pl.len()).over("action_id") < MOST_OF_A_BULK_EDIT,
    )
    after = pl.when(pl.col("choice") != Choice.FLAG).then(judged)
    decisions = decisions.with_columns(telling=telling, label_after=after)
    undecided = SuspectOrder.after(prior, decisions, _ambiguous(corpus, model, layer))
    corrections = decisions.filter("telling", "wrong", pl.col("new_label") != pl.col("label"))
    return Learnt(layer, model, decisions, corrections, undecided)


def with_learnt_options(known: Learnt, rows: pl.DataFrame) -> pl.DataFrame:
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
    same = pl.concat_list(option(new_label=label))
    return rows.with_columns(
        options=pl.when(close).then(same).otherwise("options"),
        suggestion=pl.when(close).then(label.cast(pl.Categorical)).otherwise("suggestion"),
        reason=pl.when(close).then(reason).otherwise("reason"),
    )


def _rows_of(model: Trained, layer_name: str, ids: pl.Series) -> pl.Series:
    layer, texts = model.tables.layer(layer_name), ids.to_list()
    if new := [text for text in texts if text not in model.known]:
        rows = find(model.tables, layer, [OccurrenceId.parse(text) for text in new])
        keys = rows.select(occurrence_key(layer, rows)).to_series()
        model.known.update(zip(new, model.rows_of(keys), strict=True))
    return pl.Series([model.known[text] for text in texts], dtype=pl.Int32)


def _ambiguous(corpus: OpenCorpus, model: Trained, layer: str) -> np.ndarray:
    verdicts = current_verdicts(corpus, layer).values()
    types = [one.type for one in verdicts if one.value == Judgment.AMBIGUITY]
    wanted = pl.Series(types, dtype=pl.Categorical).implode()
    return model.suspects["type"].is_in(wanted).arg_true().cast(pl.Int32).to_numpy()
