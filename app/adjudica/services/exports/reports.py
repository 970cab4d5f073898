"""What a review has produced, as tables for a spreadsheet."""

from dataclasses import asdict

import polars as pl
from sqlalchemy import select

from adjudica.corpus.occurrences import OccurrenceId, find, locate
from adjudica.services.corpora import OpenCorpus
from adjudica.services.judgments.decisions import Choice, decisions_where
from adjudica.services.judgments.verdicts import verdicts_where
from adjudica.services.review.precision import Curve, Precision
from adjudica.services.tables import current_tables
from adjudica.store.models import Action, Decision, User


def verdicts_report(corpus: OpenCorpus) -> pl.DataFrame:
    return pl.DataFrame(
        [
            (one.layer, one.type, one.value, one.note, one.reviewer, f"{one.given_at:%FT%TZ}")
            for one in verdicts_where(corpus)
            if one.value or one.note
        ],
        dict.fromkeys(("layer", "type", "verdict", "note", "reviewer", "time"), pl.String),
        orient="row",
    )


def changes_report(corpus: OpenCorpus) -> pl.DataFrame:
    """The corrections in force. Heads are places within the block, from 0; -1 is the root."""
    query = select(Action.id, User.name, Action.created_at).join(User)
    with corpus.read() as session:
        rows = session.execute(query.where(Action.edition_id == corpus.edition.id))
        actions = pl.DataFrame(
            [(number, name, f"{time:%FT%TZ}") for number, name, time in rows],
            {"action_id": pl.Int64, "reviewer": pl.String, "time": pl.String},
            orient="row",
        )
    changes = located_decisions(corpus, decisions_where(corpus, Decision.choice == Choice.RELABEL))
    return changes.join(actions, on="action_id", maintain_order="left").select(
        pl.col("action_id").alias("change_set"),
        *("layer", "file", "lines", "words"),
        pl.col("label").alias("old_label"),
        "new_label",
        pl.col("head").alias("old_head"),
        *("new_head", "reviewer", "time"),
    )


def located_decisions(corpus: OpenCorpus, decisions: pl.DataFrame) -> pl.DataFrame:
    """With the `file` and `lines` where each stands now; null where its words are gone."""
    tables = current_tables(corpus)
    parts = [pl.DataFrame(schema={"id": pl.Int64, "file": pl.String, "lines": pl.List(pl.UInt32)})]
    for (layer,), own in decisions.filter(pl.col("layer").is_in(list(tables.layers))).group_by(
        "layer"
    ):
        ids = [OccurrenceId.parse(text) for text in own["occurrence"]]
        rows = find(tables, tables.layer(layer), ids).with_columns(own["id"]).drop_nulls("token")
        parts.append(locate(tables, rows).select("id", "file", "lines"))
    return decisions.join(pl.concat(parts), on="id", how="left", maintain_order="left")


def precision_report(curves: list[Curve]) -> pl.DataFrame:
    rows = [{"method": one.method} | asdict(point) for one in curves for point in one.points or ()]
    return pl.DataFrame(rows, ["method", *Precision.__dataclass_fields__])
