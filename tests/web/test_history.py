from dataclasses import replace

import pytest

from adjudica.corpus.errors import NotFound
from adjudica.corpus.occurrences import OccurrenceId
from adjudica.services.changes.history import Search, history, history_entry
from adjudica.services.changes.undo import undo
from adjudica.services.corpora import Person, Role
from adjudica.services.judgments.decisions import Choice, mark
from adjudica.services.judgments.flags import count_flags
from adjudica.services.judgments.verdicts import Judgment, record_verdict
from tests.corpora import columns, imported

API = "/api/corpora/c"


@pytest.fixture(autouse=True)
def corpus(workspace):
    return imported(workspace, columns("in Lima/B-LOC", "to Lima/B-PER", "by Oslo/I-LOC"))


def decide(client, occurrence, **body):
    return client.post(f"{API}/layers/col2/occurrences/{occurrence}/decision", json=body).json()


def test_a_change_set_shows_who_changed_which_line(client):
    action = decide(client, "1-1", action="relabel", label="LOC")["action"]
    detail = client.get(f"{API}/actions/{action}").json()
    assert (detail["action"]["reviewer"], detail["action"]["layers"]) == ("local", ["col2"])
    assert [(one["line"], one["after"]) for one in detail["changes"]] == [
        (5, [["Lima\t", False], ["B-LOC", True]])
    ]


def test_a_change_set_is_found_by_the_name_that_it_was_given(client):
    action = decide(client, "1-1", action="relabel", label="LOC")["action"]
    decide(client, "0-1", action="keep")
    client.patch(f"{API}/actions/{action}", json={"name": "Cities, 100%"})
    assert [one["id"] for one in client.get(f"{API}/actions?text=%25").json()["items"]] == [action]


def test_an_undone_action_stays_in_the_history(client):
    first = decide(client, "1-1", action="relabel", label="LOC")["action"]
    decide(client, "0-1", action="relabel", label="PER")
    undoing = client.post(f"{API}/actions/{first}/undo").json()["action"]
    items = client.get(f"{API}/actions").json()["items"]
    assert [(one["undone_by"], one["can_be_undone"]) for one in items] == [
        (None, False),
        (None, True),
        (undoing, False),
    ]


def test_a_flag_is_listed_until_it_is_settled(client):
    decide(client, "1-1", action="flag", label="LOC")
    (flag,) = client.get(f"{API}/flags").json()["items"]
    assert (flag["suggestion"], flag["line"]["lines"]) == ("LOC", [5])
    settling = decide(client, "1-1", action="relabel", label="LOC")["action"]
    assert client.get(f"{API}/flags").json()["matching"] == 0
    client.post(f"{API}/actions/{settling}/undo")
    assert client.get(f"{API}/flags").json()["matching"] == 1


def test_a_problem_leads_to_its_sentence(client):
    (problem,) = client.get(f"{API}/problems").json()["items"]
    assert (problem["line"], problem["near"]["text"]) == (8, "Oslo")
    assert client.get(f"/corpora/c/sentences/{problem['near']['id']}").status_code == 200


def test_a_blind_reviewer_sees_nothing_of_the_judgments_of_others(corpus):
    verdict = record_verdict(corpus, "col2", "lima", Judgment.ERROR)
    undo(corpus, verdict.id)
    mark(corpus, "col2", OccurrenceId(1, (1,)), Choice.FLAG)
    settings = replace(corpus.settings, blind=True)
    blind = replace(corpus, person=Person(2, "ana"), role=Role.REVIEWER, settings=settings)
    assert (history(blind, Search(), 0, 50).items, count_flags(blind)) == ([], 0)
    with pytest.raises(NotFound):
        history_entry(blind, verdict.id)
