import pytest
from hypothesis import given
from hypothesis import strategies as st

from adjudica.agreement.alignment import unaligned
from adjudica.agreement.report import Report
from adjudica.corpus.errors import Refused
from tests.agreement.texts import aligned, values
from tests.corpora import columns

FIRST = "The/D dog/N barked/V ./P"
SECOND = "The/D cat/N slept/V all/D day/N ./P"
THIRD = "Birds/N sang/V in/A trees/N ./P"


def agreement(alignment):
    observed = Report(alignment).overall[0]
    return observed.value, observed.items


def reported(alignment):
    return unaligned(alignment).drop("file").rows()


def test_a_missing_sentence_is_reported_and_shifts_nothing():
    alignment = aligned(columns(FIRST, SECOND, THIRD), columns(FIRST, THIRD))
    assert agreement(alignment) == (1, 9)
    assert reported(alignment) == [("a", 6, 6, "The cat slept all day .", ["b"])]


def test_a_word_that_is_split_differently_costs_only_itself():
    split = SECOND.replace("slept/V", "sle/V pt/X")
    alignment = aligned(columns(FIRST, SECOND, THIRD), columns(FIRST, split, THIRD))
    assert agreement(alignment) == (1, 14)
    assert reported(alignment) == [("a", 8, 1, "slept", ["b"]), ("b", 8, 2, "sle pt", ["a"])]


def test_sentences_may_end_in_other_places():
    alignment = aligned(
        columns(FIRST, SECOND, THIRD), columns(f"{FIRST} {SECOND}", THIRD, "More/D words/N")
    )
    assert agreement(alignment) == (1, 15)


def test_sentences_may_come_in_another_order():
    alignment = aligned(columns(FIRST, SECOND, THIRD), columns(THIRD, FIRST, SECOND))
    assert (agreement(alignment), reported(alignment)) == ((1, 15), [])


def test_a_repeated_sentence_is_told_from_its_copy_by_its_neighbours():
    alignment = aligned(
        columns(FIRST, "Thanks/N", SECOND, "Thanks/V", THIRD),
        columns(FIRST, SECOND, "Thanks/V", THIRD),
    )
    assert agreement(alignment) == (1, 16)


def test_different_sentences_are_not_aligned_for_a_word_or_two_in_common():
    alignment = aligned(columns(FIRST, SECOND), columns(FIRST, "The/X fog/N soon/A lifted/V ./X"))
    assert agreement(alignment) == (1, 4)


def test_words_that_the_first_annotator_lacks_still_count_for_the_others():
    alignment = aligned(columns(FIRST), columns(FIRST, SECOND), columns(FIRST, SECOND))
    assert agreement(alignment) == (1, 10)
    assert reported(alignment) == [("b", 6, 6, "The cat slept all day .", ["a"])]


def test_a_word_without_a_label_is_missing_data():
    alignment = aligned(columns(FIRST), columns(FIRST.replace("dog/N", "dog/_")))
    assert (agreement(alignment), reported(alignment)) == ((1, 3), [("a", 2, 1, "dog", ["b"])])


def test_a_span_on_a_word_that_does_not_align_is_left_out_for_both():
    alignment = aligned(
        columns("Oslo/B-LOC is far from New/B-LOC York/I-LOC"),
        columns("Oslo/B-LOC is far from New/B-LOC Yrok"),
    )
    assert values(Report(alignment).overall)["span_f1"] == 1


def test_unrelated_texts_are_refused():
    with pytest.raises(Refused, match="same text"):
        aligned(columns(FIRST), columns(THIRD))


def test_layers_of_different_kinds_are_refused():
    with pytest.raises(Refused, match="one kind"):
        aligned(columns("in Oslo/B-LOC"), columns("in/A Oslo/N"))


@given(st.permutations(range(12)), st.sets(st.integers(0, 11), max_size=6), st.integers(0, 11))
def test_no_loss_or_order_of_sentences_pairs_a_word_with_another(order, lost, altered):
    sentences = [f"the/D{n} a{n}/A{n} b{n}/B{n} c{n}/C{n} ./P{n}" for n in range(12)]
    copy = [sentences[n].replace(f"b{altered}/", "typo/") for n in order if n not in lost]
    value, items = agreement(aligned(columns(*sentences), columns(*copy)))
    assert value == 1
    assert items >= 5 * (len(copy) - 1)
