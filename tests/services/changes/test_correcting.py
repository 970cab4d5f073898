from dataclasses import replace

import pytest

from adjudica.corpus.errors import Conflict, Refused
from adjudica.corpus.occurrences import OccurrenceId
from adjudica.corpus.repairs import ROOT, Correction
from adjudica.services.changes.bulk import BulkEdit, apply_bulk, preview_bulk
from adjudica.services.changes.correcting import UnconfirmedLabel, correct
from adjudica.services.corpora import change_settings, open_corpus
from adjudica.services.judgments.decisions import Choice, mark
from adjudica.services.judgments.selections import Seen, listed
from adjudica.services.review.ranking import View, open_review
from adjudica.services.review.type_detail import of_type
from tests.corpora import columns, conllu, imported, text_of


def change(occurrence, label, layer="col2", **more):
    return Correction(layer, OccurrenceId.parse(occurrence), label, **more)


def test_a_span_is_relabelled_removed_and_added(workspace):
    corpus = imported(workspace, columns("New/B-PER York/I-PER", "Lima/B-LOC", "to Rome"))
    correct(corpus, [change("0-0.1", "LOC"), change("1-0", "NIL"), change("2-1", "LOC")])
    assert text_of(corpus) == columns("New/B-LOC York/I-LOC", "Lima", "to Rome/B-LOC")


def test_an_edit_never_overwrites_a_label_that_it_did_not_expect(workspace):
    corpus = imported(workspace, columns("Lima/B-LOC Ana/B-PER Acme/B-ORG"))
    correct(corpus, [change("0-0", "PER", expected_label="LOC")])
    with pytest.raises(Conflict, match="now PER, not LOC"):
        correct(corpus, [change("0-1", "ORG"), change("0-0", "ORG", expected_label="LOC")])
    assert text_of(corpus) == columns("Lima/B-PER Ana/B-PER Acme/B-ORG")


def test_a_label_needs_confirming_only_if_the_layer_has_never_had_it(workspace):
    corpus = imported(workspace, columns("Lima/B-LOC"))
    with pytest.raises(UnconfirmedLabel):
        correct(corpus, [change("0-0", "CITY")])
    correct(corpus, [change("0-0", "CITY")], new_label=True)
    correct(open_corpus(workspace, "c"), [change("0-0", "LOC")])
    assert text_of(corpus) == columns("Lima/B-LOC")


@pytest.mark.parametrize("label", ["", " A", "A\tB", "A\nB", "A\0"])
def test_a_label_that_would_break_the_file_is_refused(workspace, label):
    corpus = imported(workspace, columns("Lima/B-LOC"))
    with pytest.raises(Refused):
        correct(corpus, [change("0-0", label)], new_label=True)


def test_a_root_is_moved_in_one_change_set_but_not_in_two(workspace):
    corpus = imported(workspace, conllu("a/X/2/dep b/X/0/root"))
    new_root, old_root = (
        change("0-0", "root", "deprel", head=ROOT),
        change("0-1", "dep", "deprel", head=0),
    )
    with pytest.raises(Refused, match=r"add a problem at corpus\.txt:"):
        correct(corpus, [new_root])
    correct(corpus, [new_root, old_root])
    assert text_of(corpus) == conllu("a/X/0/root b/X/1/dep")


def test_a_head_beyond_its_sentence_is_refused_among_edits_of_other_sentences(workspace):
    corpus = imported(workspace, conllu(*["a/X/2/dep b/X/0/root c/X/2/dep"] * 2))
    with pytest.raises(Refused, match="not in this sentence"):
        correct(
            corpus, [change("0-0", "dep", "deprel", head=5), change("1-0", "dep", "deprel", head=2)]
        )


def test_an_old_problem_does_not_block_an_edit(workspace):
    corpus = imported(workspace, conllu("a/X/2/dep b/Y/1/dep"))
    correct(corpus, [change("0-0", "Y", "upos")])
    assert text_of(corpus) == conllu("a/Y/2/dep b/Y/1/dep")


def test_a_locked_file_is_not_edited(workspace):
    corpus = imported(workspace, columns("Lima/B-LOC"))
    change_settings(corpus, lambda settings: replace(settings, locked=["corpus.txt"]))
    with pytest.raises(Refused, match="locked"):
        correct(corpus, [change("0-0", "NIL")])


@pytest.fixture
def lots(workspace):
    return imported(workspace, columns("a/B-M lot/I-M", "a lot", "a lot", "a lot/B-M size/I-M"))


def all_nils(corpus):
    return BulkEdit("col2", of_type(open_review(corpus, "col2", View()), "a lot", "NIL"), "M")


def test_a_bulk_edit_skips_and_counts_what_is_kept_or_overlaps(lots):
    mark(lots, "col2", OccurrenceId.parse("2-0.1"), Choice.KEEP)
    outcome = apply_bulk(lots, all_nils(lots))
    assert outcome.skipped == {"Kept by a reviewer.": 1, "Overlaps another span.": 1}
    assert text_of(lots) == columns("a/B-M lot/I-M", "a/B-M lot/I-M", "a lot", "a lot/B-M size/I-M")


def test_a_preview_shows_the_lines_and_changes_nothing(lots):
    before = text_of(lots)
    preview = preview_bulk(lots, all_nils(lots))
    assert (preview.count, [one.line for one in preview.changes]) == (2, [4, 5, 7, 8])
    assert preview.changes[0].after == [("a\t", False), ("B-M", True)]
    assert text_of(lots) == before


def test_a_bulk_edit_is_refused_if_its_preview_no_longer_holds(lots):
    edit = all_nils(lots)
    correct(lots, [change("1-0.1", "M")])
    with pytest.raises(Conflict, match="1 occurrences, not 2"):
        apply_bulk(lots, edit, count=2)
    with pytest.raises(Conflict):
        apply_bulk(
            lots, BulkEdit("col2", listed("col2", [Seen(OccurrenceId(1, (0, 1)), "NIL")]), "NIL")
        )


def test_of_two_matches_that_overlap_each_other_a_bulk_edit_annotates_the_first(workspace):
    corpus = imported(workspace, columns("so/B-M so/I-M", "so so so"))
    edit = BulkEdit("col2", of_type(open_review(corpus, "col2", View()), "so so", "NIL"), "M")
    assert sum(apply_bulk(corpus, edit).skipped.values()) == 1
    assert text_of(corpus) == columns("so/B-M so/I-M", "so/B-M so/I-M so")
