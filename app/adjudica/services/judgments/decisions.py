"""Reviewers' judgments of single occurrences."""

from collections.abc import Collection, Iterable
from enum import StrEnum

import polars as pl
from sqlalchemy import ColumnElement, select

from adjudica.corpus.errors import Conflict
from adjudica.corpus.layers import NIL
from adjudica.corpus.occurrences import OccurrenceId, find_one, joined_words
from adjudica.services.actions import ActionKind, in_force, record_action
from adjudica.services.corpora import OpenCorpus
from adjudica.services.judgments.verdicts import visible_actions
from adjudica.services.tables import current_tables
from adjudica.store.blocks import in_batches
from adjudica.store.models import Action, Decision

_COLUMNS = {
    Decision.id: pl.Int64,
    Decision.action_id: pl.Int64,
    Action.user_id: pl.Int64,
    Decision.layer: pl.String,
    Decision.occurrence: pl.String,
    Decision.words: pl.String,
    Decision.choice: pl.String,
    Decision.label: pl.String,
    Decision.new_label: pl.String,
    Decision.head: pl.Int64,
    Decision.new_head: pl.Int64,
}


class Choice(StrEnum):
    KEEP = "keep"
    RELABEL = "relabel"
    FLAG = "flag"


def decisions_where(corpus: OpenCorpus, *conditions: ColumnElement[bool]) -> pl.DataFrame:
    """Those that have not been undone, oldest first. An occurrence's latest one holds."""
    query = select(*_COLUMNS).join(Action).where(in_force(corpus), *conditions)
    with corpus.read() as session:
        rows = [tuple(row) for row in session.connection().execute(query.order_by(Decision.id))]
    schema = {column.key: dtype for column, dtype in _COLUMNS.items()}
    return pl.DataFrame(rows, schema, orient="row")


def standing_choices(
    corpus: OpenCorpus, layer: str, ids: Iterable[OccurrenceId]
) -> dict[str, Choice]:
    """The latest choice on each of these occurrences that has one, by its id."""
    found = choices_in_layers(corpus, [layer], ids)
    return {occurrence: choice for (_, occurrence), choice in found.items()}


def choices_in_layers(
    corpus: OpenCorpus, layers: Collection[str], ids: Iterable[OccurrenceId]
) -> dict[tuple[str, str], Choice]:
    query = select(Decision.layer, Decision.occurrence, Decision.choice).join(Action)
    query = query.where(in_force(corpus), visible_actions(corpus), Decision.layer.in_(layers))
    with corpus.read() as session:
        return {
            (layer, occurrence): Choice(choice)
            for batch in in_batches(list(dict.fromkeys(map(str, ids))))
            for layer, occurrence, choice in session.connection().execute(
                query.where(Decision.occurrence.in_(batch)).order_by(Decision.id)
            )
        }


def check_expected(words: str, label: str, expected: str | None) -> None:
    if expected is not None and expected != label:
        raise Conflict(
            f"'{words}' is now {label}, not {expected}: it was changed in the meantime. "
            "Nothing was overwritten."
        )


def mark(
    corpus: OpenCorpus,
    layer_name: str,
    occurrence: OccurrenceId,
    choice: Choice,
    expected_label: str | None = None,
    suggestion: str | None = None,
) -> Action:
    """Keep or flag an occurrence. Saying the same again changes nothing."""
    layer = current_tables(corpus).layer(layer_name)
    with corpus.write() as (session, corpus):
        tables = current_tables(corpus)
        row = find_one(tables, layer, occurrence)
        words, label = joined_words(row, tables.tokens["word"]).item(), row["label"].item() or NIL
        check_expected(words, label, expected_label)
        said = {"choice": choice, "label": label, "new_label": suggestion}
        if repeated := repeated_action(corpus, layer.name, occurrence, said):
            return session.get_one(Action, repeated)
        description = f"Kept '{words}' as {label}"
        if choice == Choice.FLAG:
            description = f"Flagged {label} on '{words}'" + f", suggesting {suggestion}" * bool(
                suggestion
            )
        action = record_action(session, corpus, ActionKind.DECISION, description)
        session.add(
            Decision(
                action_id=action.id,
                layer=layer.name,
                occurrence=str(occurrence),
                words=words,
                **said,
            )
        )
    return action


def repeated_action(
    corpus: OpenCorpus, layer: str, occurrence: OccurrenceId, said: dict[str, str | None]
) -> int | None:
    """The action in which this person said just that, if nothing has been said since."""
    rows = decisions_where(corpus, Decision.layer == layer, Decision.occurrence == str(occurrence))
    for last in rows.tail(1).iter_rows(named=True):
        if said.items() <= last.items() and last["user_id"] == corpus.person.id:
            return int(last["action_id"])
    return None
