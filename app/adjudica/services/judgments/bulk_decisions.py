"""Keeping or flagging many occurrences, as one action."""

from dataclasses import dataclass

from sqlalchemy import insert

from adjudica.corpus.errors import Refused
from adjudica.corpus.occurrences import OccurrenceId
from adjudica.editing.previews import check_stamp
from adjudica.services.actions import ActionKind, record_action
from adjudica.services.corpora import OpenCorpus
from adjudica.services.judgments.concordance import Line
from adjudica.services.judgments.decisions import Choice, is_final
from adjudica.services.judgments.selections import Selected, Selection, preview_lines, selected
from adjudica.services.tables import current_tables, rules_of
from adjudica.store.models import Action, Decision


@dataclass(frozen=True)
class BulkDecision:
    layer: str
    selection: Selection
    choice: Choice
    suggestion: str | None = None
    leave: frozenset[str] = frozenset()

    def chosen_from(self, found: Selected) -> list[OccurrenceId]:
        return [one for one in found.occurrences if str(one) not in self.leave]


@dataclass(frozen=True)
class DecisionPreview:
    count: int
    stamp: str
    lines: list[Line]


def preview_decision(
    corpus: OpenCorpus, decision: BulkDecision, offset: int = 0
) -> DecisionPreview:
    found = selected(corpus, decision.layer, decision.selection)
    ids = decision.chosen_from(found)
    lines = preview_lines(corpus, current_tables(corpus), decision.layer, ids, offset)
    return DecisionPreview(len(ids), found.stamp, lines)


def decide_all(corpus: OpenCorpus, decision: BulkDecision, stamp: str | None = None) -> Action:
    """`stamp` is the preview's. If the occurrences have changed since, nothing is decided."""
    if decision.suggestion:
        tables = current_tables(corpus)
        rules_of(corpus).check_suggestion(tables, tables.layer(decision.layer), decision.suggestion)
    decision.selection(corpus)  # whatever is slow about it is cached before other writers must wait
    with corpus.write() as (session, corpus):
        found = selected(corpus, decision.layer, decision.selection)
        check_stamp(stamp, found.stamp)
        rows = [
            {"occurrence": str(one), "words": now.words, "label": now.label}
            for one in decision.chosen_from(found)
            for now in [found.occurrences[one]]
        ]
        if not rows:
            raise Refused("There is nothing to decide.")
        description = _describe(decision, len(rows), {row["words"] for row in rows})
        action = record_action(session, corpus, ActionKind.DECISION, description)
        said = {
            "layer": decision.layer,
            "choice": decision.choice,
            "new_label": decision.suggestion,
            "final": is_final(corpus, decision.choice),
        }
        session.connection().execute(insert(Decision).values(action_id=action.id, **said), rows)
    return action


def _describe(decision: BulkDecision, count: int, words: set[str]) -> str:
    verb = "Kept" if decision.choice == Choice.KEEP else "Flagged"
    what = f"× '{min(words)}'" if len(words) == 1 else "occurrences"
    suggesting = f", suggesting {decision.suggestion}" if decision.suggestion else ""
    return f"{verb} {count:,} {what}{suggesting}"
