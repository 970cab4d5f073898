"""Several people's keeps and flags on one occurrence."""

import pytest

from adjudica.corpus.occurrences import OccurrenceId
from adjudica.corpus.repairs import Correction
from adjudica.services.changes.correcting import correct
from adjudica.services.changes.undo import undo
from adjudica.services.judgments.decisions import Choice, mark, standing_choices
from adjudica.services.judgments.flags import count_flags, list_flags
from adjudica.services.team.roles import arrange_review
from adjudica.services.updates.update import update_corpus
from tests.corpora import columns, opened, text_of
from tests.team import LAYER

WORD = OccurrenceId(0, (0,))


def say(team, name, choice, suggestion=None, word=WORD):
    return mark(team.corpus(name), LAYER, word, choice, suggestion=suggestion)


def flags(team, name="adjudicator"):
    return [
        (one.reviewer, one.suggestion, one.kept_by) for one in list_flags(team.corpus(name), 0, 9)
    ]


def choice(team, name):
    return standing_choices(team.corpus(name), LAYER, {WORD: "N"}).get(str(WORD))


@pytest.fixture(autouse=True)
def flagged(team):
    arrange_review(team.corpus("adjudicator"), blind=True)
    say(team, "reviewer", Choice.FLAG, "V")


def test_a_reviewers_keep_leaves_anothers_flag(team, client):
    say(team, "colleague", Choice.KEEP)
    assert flags(team) == [("reviewer", "V", ["colleague"])]
    assert (flags(team, "reviewer"), flags(team, "colleague")) == ([("reviewer", "V", [])], [])
    assert [choice(team, one) for one in ("reviewer", "colleague", "adjudicator")] == [
        "flag",
        "keep",
        "flag",
    ]
    page = client.get("/corpora/c/flags", headers=team.headers("adjudicator"))
    assert "kept by <bdi>colleague" in page.text


def test_the_flags_on_one_occurrence_are_listed_together(team):
    say(team, "adjudicator", Choice.FLAG, word=OccurrenceId(1, (0,)))
    say(team, "colleague", Choice.FLAG)
    assert [name for name, *_ in flags(team)] == ["reviewer", "colleague", "adjudicator"]
    assert count_flags(team.corpus("adjudicator")) == 3


def test_a_reviewer_can_take_their_own_flag_back(team):
    say(team, "reviewer", Choice.KEEP)
    assert (flags(team), choice(team, "adjudicator")) == ([], "keep")


@pytest.mark.parametrize("by_edit", [False, True])
def test_an_adjudicator_settles_them_all_until_that_is_undone(team, by_edit):
    say(team, "colleague", Choice.FLAG)
    if by_edit:
        action = correct(team.corpus("adjudicator"), [Correction(LAYER, WORD, "V")]).action
    else:
        action = say(team, "adjudicator", Choice.KEEP)
    assert (flags(team), choice(team, "adjudicator")) == ([], "relabel" if by_edit else "keep")
    undo(team.corpus("adjudicator"), action.id)
    assert len(flags(team)) == 2


def test_everyones_opinion_outlasts_an_update(team):
    say(team, "colleague", Choice.KEEP)
    corpus = team.corpus("administrator")
    update_corpus(corpus, opened(columns("new/N") + text_of(corpus)))
    assert flags(team) == [("reviewer", "V", ["colleague"])]
