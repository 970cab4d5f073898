import io

import pytest

from adjudica.services.judgments.verdicts import Judgment, record_verdict
from adjudica.services.team.logins import holder_of, log_in
from tests.team import LAYER, PASSWORD


@pytest.mark.parametrize("line", [PASSWORD, f"{PASSWORD}\n", f"\ufeff{PASSWORD}\r\n"])
def test_a_password_is_read_from_standard_input(adjudica, workspace, monkeypatch, line):
    monkeypatch.setattr("sys.stdin", io.StringIO(line))
    assert "an administrator" in adjudica("account", "add", "first").stderr
    assert holder_of(workspace, log_in(workspace, "first", PASSWORD, "")).name == "first"


def test_a_password_is_reset(adjudica, team, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("a new password\n" * 2))
    assert adjudica("account", "password", "viewer").returncode == 0
    assert log_in(team.workspace, "viewer", "a new password", "")
    assert "No account 'nobody'" in adjudica("account", "password", "nobody").stderr


def test_a_token_is_printed_alone(adjudica, team):
    token = adjudica("account", "token", "viewer", "script").stdout.strip()
    assert holder_of(team.workspace, token).name == "viewer"


def test_a_team_is_arranged(adjudica, team):
    adjudica("account", "role", "outsider", "reviewer", "--corpus", "c")
    adjudica("account", "role", "viewer", "none", "--corpus", "c")
    adjudica("account", "close", "colleague")
    shares = ("--share", "reviewer", "--share", "outsider")
    result = adjudica("team", "c", "--blind", *shares, "--output", "tsv")
    assert result.stderr == "Review is blind, and the types are shared among outsider, reviewer.\n"
    assert result.stdout.splitlines()[1:] == [
        "adjudicator\tadjudicator",
        "administrator\tadministrator",
        "outsider\treviewer",
        "reviewer\treviewer",
    ]
    assert "colleague" not in adjudica("account", "list").stdout
    assert "blind, and the types are not shared" in adjudica("team", "c", "--no-shares").stderr


def test_reviewers_are_compared(adjudica, team):
    compare = ("reviewers", "c", "--layer", LAYER, "--output", "tsv")
    assert "No type has two" in adjudica(*compare).stderr
    record_verdict(team.corpus("reviewer"), LAYER, "word0", Judgment.ERROR)
    record_verdict(team.corpus("colleague"), LAYER, "word0", Judgment.HARD_CASE, "unsure")
    assert "\nobserved\t0" in adjudica(*compare).stdout
    assert adjudica(*compare, "--disagreements").stdout.splitlines()[1:] == [
        "word0\tdisputed\treviewer\terror\t",
        "word0\tdisputed\tcolleague\thard case\tunsure",
    ]


@pytest.mark.parametrize("sharing", [("--host", "0.0.0.0"), ("--url", "https://example.org")])
def test_a_server_is_not_shared_without_accounts(adjudica, sharing):
    result = adjudica("serve", *sharing)
    assert (result.returncode, "adjudica account add" in result.stderr) == (2, True)


@pytest.mark.parametrize("location", ["mysql://host/a", "sqlite://", "postgresql://a:secret@b:c/d"])
def test_an_unusable_database_url_is_refused_without_its_password(adjudica, location):
    result = adjudica("corpora", "--db", location)
    assert (result.returncode, "--db" in result.stderr) == (2, True)
    assert "secret" not in result.stderr
