import pytest

from adjudica.corpus.errors import Conflict
from adjudica.corpus.occurrences import OccurrenceId
from adjudica.corpus.repairs import Correction
from adjudica.services.actions import ActionKind, Dependent, last_own_action, last_own_undo
from adjudica.services.changes.commit import drafting, record_change_set
from adjudica.services.changes.correcting import correct
from adjudica.services.changes.undo import redo, undo
from adjudica.services.judgments.decisions import Choice, mark, standing_choices
from adjudica.services.judgments.verdicts import Judgment, current_verdicts, record_verdict
from adjudica.store.models import Action
from tests.corpora import columns, conllu, imported, text_of


def edit(corpus, occurrence, label, layer="col2", **more):
    correction = Correction(layer, OccurrenceId.parse(occurrence), label, **more)
    return correct(corpus, [correction], new_label=True).action.id


def test_an_earlier_change_is_undone_around_a_later_one_on_the_same_line(workspace):
    corpus = imported(workspace, conllu("a/X/2/dep b/X/0/root"))
    first = edit(corpus, "0-0", "SYM", "upos")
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
    assert standing_choices(corpus, "col2", {nil: "NIL"}) == {}
    undo(corpus, last_own_action(corpus).id)
    assert current_verdicts(corpus, "col2")["lima"].note == "missed"
    undo(corpus, last_own_action(corpus).id)
    assert (current_verdicts(corpus, "col2"), last_own_action(corpus)) == ({}, None)


def depends_on(corpus, action, toggle=undo):
    with pytest.raises(Dependent) as conflict:
        toggle(corpus, action)
    return conflict.value.actions


def test_a_change_that_came_back_to_the_same_label_still_depends_on_the_first(workspace):
    corpus = imported(workspace, conllu("a/VERB/0/root"))
    first, second, third = (edit(corpus, "0-0", tag, "upos") for tag in ("X", "SYM", "X"))
    assert depends_on(corpus, first) == [third, second]
    for action in (third, second, first):
        undo(corpus, action)
    assert text_of(corpus) == conllu("a/VERB/0/root")


def word_with(features):
    return f"1\ta\ta\tX\t_\t{features}\t0\troot\t_\t_\n\n"


@pytest.mark.parametrize(
    "later", [("Person", "3"), ("feats", "Number=Plur|Person=3")], ids=["key", "bundle"]
)
def test_two_features_of_one_word_do_not_depend_on_each_other(workspace, later):
    corpus = imported(workspace, word_with("Number=Sing|Person=1"))
    number = edit(corpus, "0-0", "Plur", "Number")
    person = edit(corpus, "0-0", later[1], later[0])
    undo(corpus, number)
    assert text_of(corpus) == word_with("Number=Sing|Person=3")
    undo(corpus, person)
    redo(corpus, number)
    assert text_of(corpus) == word_with("Number=Plur|Person=1")


def test_neighbouring_spans_in_iob1_do_not_depend_on_each_other(workspace):
    corpus = imported(workspace, columns("Ana/I-PER Lima/I-LOC Oslo/B-LOC"))
    first = edit(corpus, "0-1", "PER")
    edit(corpus, "0-2", "ORG")
    undo(corpus, first)
    assert text_of(corpus) == columns("Ana/I-PER Lima/I-LOC Oslo/I-ORG")


def test_a_removal_is_undone_with_its_notes_around_later_work(workspace):
    marks = "T1\tPER 0 3\tAnn\n#1\tAnnotatorNotes T1\tSure\nT2\tPER 8 11\tBob\n"
    corpus = imported(workspace, {"a.txt": "Ann met Bob\n", "a.ann": marks})
    removal = edit(corpus, "1-0", "NIL", "entity")
    edit(corpus, "1-8", "ORG", "entity")
    undo(corpus, removal)
    assert marks.replace("PER 8", "ORG 8") in text_of(corpus)


def test_a_span_that_took_the_room_of_a_removed_one_depends_on_the_removal(workspace):
    corpus = imported(workspace, columns("New/B-LOC York/I-LOC City"))
    removal, addition = edit(corpus, "0-0.1", "NIL"), edit(corpus, "0-1.2", "LOC")
    assert depends_on(corpus, removal) == [addition]


def test_undoing_an_undo_redoes_and_can_be_undone_again(workspace):
    corpus = imported(workspace, columns("Lima/B-LOC"))
    action = edit(corpus, "0-0", "PER")
    undoing = undo(corpus, action).action.id
    undo(corpus, undoing)
    assert text_of(corpus) == columns("Lima/B-PER")
    with pytest.raises(Conflict, match="redone already"):
        undo(corpus, undoing)
    undo(corpus, action)
    assert text_of(corpus) == columns("Lima/B-LOC")


def test_a_redo_names_the_undone_change_that_it_builds_on_or_the_one_in_its_way(workspace):
    corpus = imported(workspace, columns("Lima/B-LOC"))
    first, second = edit(corpus, "0-0", "PER"), edit(corpus, "0-0", "ORG")
    undo(corpus, second)
    undo(corpus, first)
    assert depends_on(corpus, second, redo) == [first]
    other = edit(corpus, "0-0", "MISC")
    assert depends_on(corpus, first, redo) == [other]


def test_undos_are_redone_in_reverse_until_something_new_is_done(workspace):
    corpus = imported(workspace, columns("Lima/B-LOC"))
    record_verdict(corpus, "col2", "lima", Judgment.ERROR)
    action = edit(corpus, "0-0", "PER")
    for _ in range(2):
        undo(corpus, last_own_action(corpus).id)
    assert current_verdicts(corpus, "col2") == {}
    redo(corpus, last_own_undo(corpus).id)
    assert current_verdicts(corpus, "col2")["lima"].value == Judgment.ERROR
    assert last_own_undo(corpus).undoes == action
    edit(corpus, "0-0", "ORG")
    assert last_own_undo(corpus) is None


def test_the_next_undo_takes_back_a_redo_of_an_early_change(workspace):
    corpus = imported(workspace, columns("Lima/B-LOC Ana/B-PER"))
    early = edit(corpus, "0-0", "ORG")
    edit(corpus, "0-1", "ORG")
    undo(corpus, early)
    redo(corpus, early)
    assert last_own_action(corpus).id == early


def test_a_redo_names_the_redone_change_in_its_way_and_no_unrelated_one(workspace):
    corpus = imported(workspace, conllu("a/X/2/dep b/VERB/0/root"))
    made = []
    for occurrence, label in (("0-0", "SYM"), ("0-1", "X"), ("0-1", "SYM")):
        made.append(edit(corpus, occurrence, label, "upos"))
        undo(corpus, made[-1])
    redo(corpus, made[1])
    assert depends_on(corpus, made[2], redo) == [made[1]]


def test_changes_that_the_first_release_undid_another_from_under_can_be_undone(workspace):
    original = conllu("a/VERB/0/root")
    corpus = imported(workspace, original)
    first, second, third = (edit(corpus, "0-0", tag, "upos") for tag in ("X", "SYM", "X"))
    with drafting(corpus) as (session, now, draft):
        draft.rewrite({0: original})
        undoing = record_change_set(session, now, ActionKind.UNDO, "Undid", draft, draft.report())
        undoing.undoes, session.get_one(Action, first).undone_by = first, undoing.id
    for action in (third, second):
        undo(corpus, action)
        assert text_of(corpus) == original
