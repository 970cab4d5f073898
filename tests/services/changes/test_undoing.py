import pytest

from adjudica.corpus.errors import Conflict
from adjudica.corpus.occurrences import OccurrenceId
from adjudica.corpus.repairs import Correction
from adjudica.services.actions import last_own_action
from adjudica.services.changes.correcting import correct
from adjudica.services.changes.undo import undo
from adjudica.services.judgments.decisions import Choice, mark, standing_choices
from adjudica.services.judgments.verdicts import Judgment, current_verdicts, record_verdict
from tests.corpora import columns, conllu, imported, text_of


def edit(corpus, occurrence, label, layer="col2", **more):
    correction = Correction(layer, OccurrenceId.parse(occurrence), label, **more)
    return correct(corpus, [correction], new_label=True).action.id


def test_an_earlier_change_is_undone_around_a_later_one_on_the_same_line(workspace):
    corpus = imported(workspace, conllu("a/X/2/dep b/X/0/root"))
    first = edit(corpus, "0-0", "Y", "upos")
    edit(corpus, "0-0", "obj", "deprel")
    undo(corpus, first)
    assert text_of(corpus) == conllu("a/X/2/obj b/X/0/root")


def test_a_change_that_later_work_depends_on_is_a_conflict_that_names_it(workspace):
    corpus = imported(workspace, columns("Lima/B-LOC"))
    first, second = edit(corpus, "0-0", "PER"), edit(corpus, "0-0", "ORG")
    with pytest.raises(Conflict, match=f"#{second} by local"):
        undo(corpus, first)
    assert text_of(corpus) == columns("Lima/B-ORG")


def test_cells_that_merge_into_a_cycle_are_a_conflict(workspace):
    corpus = imported(workspace, conllu("a/X/2/dep b/X/3/dep c/X/0/root"))
    first = edit(corpus, "0-0", "dep", "deprel", head=2)
    edit(corpus, "0-1", "dep", "deprel", head=0)
    with pytest.raises(Conflict):
        undo(corpus, first)


def test_undoing_twice_undoes_once(workspace):
    corpus = imported(workspace, columns("Lima/B-LOC"))
    action = edit(corpus, "0-0", "PER")
    undo(corpus, action)
    with pytest.raises(Conflict, match="already"):
        undo(corpus, action)


def test_ones_last_action_is_undone_first_whatever_its_kind(workspace):
    corpus = imported(workspace, columns("Lima/B-LOC", "Lima"))
    nil = OccurrenceId(1, (0,))
    record_verdict(corpus, "col2", "lima", Judgment.ERROR, "missed")
    record_verdict(corpus, "col2", "lima", Judgment.AMBIGUITY)
    mark(corpus, "col2", nil, Choice.KEEP)

    undo(corpus, last_own_action(corpus).id)
    assert standing_choices(corpus, "col2", [nil]) == {}
    undo(corpus, last_own_action(corpus).id)
    assert current_verdicts(corpus, "col2")["lima"].note == "missed"
    undo(corpus, last_own_action(corpus).id)
    assert (current_verdicts(corpus, "col2"), last_own_action(corpus)) == ({}, None)
