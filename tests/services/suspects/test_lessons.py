from contextlib import closing
from dataclasses import replace

import polars as pl
import pytest

from adjudica.corpus.occurrences import identify, locate
from adjudica.corpus.repairs import Correction
from adjudica.detection.suspects.options import option
from adjudica.services.changes.correcting import correct
from adjudica.services.corpora import change_settings, open_corpus
from adjudica.services.judgments.decisions import Choice, mark
from adjudica.services.suspects.lessons import learnt, with_learnt_options
from adjudica.services.tables import current_tables
from adjudica.services.workspace import open_workspace
from tests.corpora import columns, imported
from tests.team import Team

VERBS = ["live", "work", "stay", "meet", "wait"]
FRAMES = [f"{who} {verb} in {{}} now" for who in ("we", "they", "you") for verb in VERBS]
FIRMS = ["Acme", "Bolt", "Crux", "Dyno", "Echo", "Flux"]
SENTENCES = [
    *(frame.format(f"{place}/B-LOC") for place in ("UK", "US") for frame in FRAMES),
    *(f"{firm}/B-ORG said we {verb}" for firm in FIRMS for verb in VERBS),
    *(f"{firm}/B-PER said so" for firm in FIRMS),
]
"""UK is a LOC 15 times. Each firm has one slip."""


@pytest.fixture
def corpus(workspace):
    return imported(workspace, columns(*SENTENCES))


def ids_of(corpus, word, layer="col2"):
    tables = current_tables(corpus)
    rows = locate(tables, tables.occurrences[layer]).filter(text=word)
    return identify(tables, tables.layer(layer), rows)


def make_org(workspace, *ids):
    """As one repair."""
    correct(open_corpus(workspace, "c"), [Correction("col2", one, "ORG", "LOC") for one in ids])


def listed(workspace, count):
    known = learnt(open_corpus(workspace, "c"), "col2")
    picks = known.standings.next(count)
    rows = known.model.suspects[picks["row"]].with_columns(picks)
    return locate(known.model.tables, with_learnt_options(known, rows))


def test_one_stray_correction_does_not_outweigh_the_corpus(workspace, corpus):
    before = listed(workspace, 100).filter(text="UK")
    make_org(workspace, ids_of(corpus, "UK")[0])
    assert sorted(listed(workspace, 6)["text"]) == FIRMS
    after = listed(workspace, 100).filter(text="UK").join(before, on="token")
    assert after.height == 14
    assert after["reason"].equals(after["reason_right"])
    assert after["suggestion"].equals(after["suggestion_right"])


def test_repeated_corrections_take_over(workspace, corpus):
    for one in ids_of(corpus, "UK")[:5]:
        make_org(workspace, one)
    assert listed(workspace, 10)["text", "suggestion"].rows() == [("UK", "ORG")] * 10
    assert not listed(workspace, 100).filter(text="US")["reason"].str.contains("Reviewers").any()


def test_a_repair_is_one_judgment_however_much_it_corrects(workspace, corpus):
    make_org(workspace, *ids_of(corpus, "UK")[:5])
    assert sorted(listed(workspace, 6)["text"]) == FIRMS


def test_the_same_correction_in_copies_is_one_judgment(workspace):
    corpus = imported(workspace, columns(*[SENTENCES[0]] * 4, *SENTENCES))
    for one in ids_of(corpus, "UK")[:5]:
        make_org(workspace, one)
    assert sorted(listed(workspace, 6)["text"]) == FIRMS


def test_new_labels_elsewhere_do_not_displace_a_new_boundary(workspace, corpus):
    for one in ids_of(corpus, "UK")[:3]:
        make_org(workspace, one)
    grown = pl.concat_list(pl.col("token") - 1, "token")
    growing = pl.concat_list(option(new_label=pl.col("label"), new_positions=grown))
    row = listed(workspace, 100).filter(text="UK").head(1)
    row = row.with_columns(options=growing, suggestion="label", reason=pl.lit("Too short."))
    [after] = with_learnt_options(learnt(corpus, "col2"), row).to_dicts()
    assert (after["suggestion"], after["reason"]) == ("LOC", "Too short.")
    assert [one["new_label"] for one in after["options"]] == ["LOC", "ORG"]


def test_a_layer_is_learnt_again_only_after_a_decision_on_it_in_any_process(workspace, db):
    corpus = imported(workspace, "a\tX\tP\nb\tY\tQ\n\nb\tX\tQ\na\tX\tP\n")
    before = {name: learnt(corpus, name).standings for name in ("col2", "col3")}
    with closing(open_workspace(db)) as other:
        mark(open_corpus(other, "c"), "col2", ids_of(corpus, "b")[0], Choice.KEEP)
    assert learnt(corpus, "col3").standings is before["col3"]
    assert len(learnt(corpus, "col2").standings.rows) == len(before["col2"].rows) - 1


def test_in_blind_review_each_learns_only_from_their_own_decisions(workspace):
    team = Team(workspace)

    def judgments(name):
        return learnt(team.corpus(name), "col2").standings.judgments.height

    corpus = team.corpus("reviewer")
    mark(corpus, "col2", ids_of(corpus, "word0")[0], Choice.FLAG)
    assert judgments("colleague") == 1
    change_settings(corpus, lambda settings: replace(settings, blind=True))
    assert [judgments(name) for name in ("reviewer", "colleague", "adjudicator")] == [1, 0, 1]
