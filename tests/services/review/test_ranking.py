"""The queue, the type screen's rows, rounds and precision@k."""

from dataclasses import astuple

import pytest

from adjudica.corpus.occurrences import OccurrenceId
from adjudica.corpus.repairs import Correction
from adjudica.services.changes.correcting import correct
from adjudica.services.corpora import open_corpus
from adjudica.services.judgments.concordance import Side, direction, passage
from adjudica.services.judgments.rounds import start_round
from adjudica.services.judgments.verdicts import Judgment, record_verdict
from adjudica.services.review.colours import COLOURS, palette
from adjudica.services.review.precision import precision_at, precision_curves
from adjudica.services.review.queue import Filter, neighbours, queue_page
from adjudica.services.review.ranking import View, open_review
from adjudica.services.review.type_detail import Paging, type_detail
from tests.corpora import columns, imported


@pytest.fixture
def corpus(workspace):
    return imported(workspace, columns("a/Y b/Z c/Y", "a/X a/X a/X a/X b/X b/X b/X c/X c/X"))


def review(corpus, **view):
    return open_review(open_corpus(corpus.workspace, corpus.name), "col2", View(**view))


def listed(review, **chosen):
    return [item.type for item in queue_page(review, Filter(**chosen), 0, 50).items]


def fix_a(corpus):
    correct(corpus, [Correction("col2", OccurrenceId(0, (0,)), "X")])


def test_the_queue_filters_by_text_label_verdict_and_frequency(corpus):
    record_verdict(corpus, "col2", "b", Judgment.HARD_CASE)
    assert listed(review(corpus)) == ["a", "b", "c"]
    assert listed(review(corpus), text="C") == ["c"]
    assert listed(review(corpus), label="Y") == ["a", "c"]
    assert listed(review(corpus), verdict="hard case") == ["b"]
    assert listed(review(corpus), verdict="open") == ["a", "c"]
    assert listed(review(corpus), least=4) == ["a", "b"]


def test_a_corrected_type_leaves_the_queue_but_its_screen_keeps_its_place(corpus):
    fix_a(corpus)
    assert listed(review(corpus)) == ["b", "c"]
    assert neighbours(review(corpus), Filter(), "a", position=1).next == "b"
    assert type_detail(review(corpus), "a", Paging()).labels == {"X": 5}
    assert type_detail(review(corpus), "a", Paging(), as_it_was=True).labels == {"X": 4, "Y": 1}


def test_the_next_type_is_one_without_a_verdict(corpus):
    record_verdict(corpus, "col2", "b", Judgment.AMBIGUITY)
    assert neighbours(review(corpus), Filter(), "a").next == "c"


def test_rare_labels_come_first_and_every_occurrence_is_on_some_page(corpus):
    pages = [type_detail(review(corpus), "a", Paging(Side.RIGHT, "X", page, 3)) for page in (1, 2)]
    assert [group.label for group in pages[0].groups] == ["Y", "X"]
    assert [line.id for page in pages for line in page.groups[1].lines] == [
        "1-0",
        "1-1",
        "1-2",
        "1-3",
    ]


def test_a_passage_stays_within_its_file(workspace):
    corpus = imported(workspace, {"a": columns("one/X"), "b": columns("two/X", "three/X")})
    found = passage(corpus, "col2", OccurrenceId(1, (0,)))
    assert (found.before, found.line.text, found.after) == ("", "two", "three")


def test_a_line_runs_the_way_of_most_of_its_words():
    assert (direction(["BBC", "قالت", "إن"]), direction(["the", "word", "שלום"])) == ("rtl", "ltr")


def test_precision_has_bounds_while_verdicts_are_missing():
    verdicts = ["error", "hard case", "ambiguity", None, "error"]
    assert astuple(precision_at(verdicts, 4)) == (4, 1, 1, 1, 1, 0.5, 0.75)


def test_precision_is_measured_on_the_round_and_a_verdict_counts_for_every_method(corpus):
    record_verdict(corpus, "col2", "a", Judgment.ERROR)
    fix_a(corpus)

    def errors(**view):
        curves = {curve.method: curve.points for curve in precision_curves(review(corpus, **view))}
        return [(curves[name][-1].k, curves[name][-1].errors) for name in ("entropy", "random")]

    assert errors() == [(3, 1)] * 2
    start_round(corpus, "col2", review(corpus).counting)
    assert errors() == [(2, 0)] * 2
    assert errors(round=1) == [(3, 1)] * 2


def test_a_method_with_types_of_its_own_shows_present_labels(workspace):
    corpus = imported(workspace, columns("to/X ward/X off/IN a/X", "to/X ward/X off/RP a/X"))
    correct(corpus, [Correction("col2", OccurrenceId(0, (2,)), "RP")])
    (item,) = queue_page(review(corpus, method="variation"), Filter(), 0, 50).items
    assert item.labels == {"RP": 2}


def test_labels_that_get_mixed_up_have_colours_far_apart(demo):
    colours = palette(demo)
    assert 3 <= abs(colours["GROUP"] - colours["PERSON"]) <= COLOURS - 3
