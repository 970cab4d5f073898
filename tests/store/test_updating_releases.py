"""Updates of what a release stored."""

from dataclasses import replace

import pytest

from adjudica.services.changes.undo import undo
from adjudica.services.corpora import list_corpora
from adjudica.services.exports.exporting import exports
from adjudica.services.judgments.decisions import decisions_where
from adjudica.services.tables import current_tables
from adjudica.services.updates.report import Fate
from adjudica.services.updates.update import update_corpus
from tests.services.changes.random_repairs import facts_of
from tests.services.updates.updating import now
from tests.store.release import NEWS


def corrected_layers(corpus):
    """Other layers may differ, since side effects follow the rules of this version."""
    layers = set(decisions_where(corpus)["layer"])
    return {fact for fact in facts_of(current_tables(corpus)) if fact[0] in layers}


@pytest.mark.parametrize("release", ["0.1.0"])
def test_an_update_of_release_0_1_0_has_its_report_but_no_undo(administrator):
    (old,) = administrator.get(f"{NEWS}/actions?kind=update").json()["items"]
    page = administrator.get(f"/corpora/news/updates/{old['id']}").text
    assert "1 correction still applying" in page
    assert "Undo #" not in page
    assert "Lima" in administrator.get(f"{NEWS}/updates/{old['id']}/outcomes.tsv").text
    refusal = administrator.post(f"{NEWS}/actions/{old['id']}/undo")
    assert (refusal.status_code, "0.1.0" in refusal.text) == (422, True)


def test_its_change_sets_are_made_again_by_an_update_that_can_be_undone(old_workspace):
    """The files come in another encoding, so that no block is taken over as it is."""
    for corpus in list_corpora(old_workspace):
        facts, decisions = corrected_layers(corpus), decisions_where(corpus)
        files = [replace(one.imported, encoding="gb18030") for one in exports(corpus)]
        report, action = update_corpus(corpus, files)
        assert {one.fate for one in report.outcomes()} <= {Fate.APPLIES}, corpus.name
        assert corrected_layers(now(corpus)) == facts, corpus.name
        assert decisions_where(now(corpus)).drop("id").equals(decisions.drop("id")), corpus.name
        undo(now(corpus), action.id)
        assert decisions_where(now(corpus)).equals(decisions), corpus.name
