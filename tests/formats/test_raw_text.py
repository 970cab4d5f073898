import unicodedata

import pytest

from adjudica.formats.standoff.raw_text import Placed, tokenise
from adjudica.formats.standoff.spans import ENTITY, Span


def document(text, *stretches):
    return tokenise(text, [Placed(Span(ENTITY, "X"), [one]) for one in stretches]).document


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "Mr. Orr's e-mail (U.S.) cost $1,500.50...",
            "Mr. Orr 's e-mail ( U.S. ) cost $ 1,500.50 ...",
        ),
        ("नमस्ते दुनिया।", "नमस्ते दुनिया ।"),
        ("東京へ🙂ok", "東 京 へ 🙂 ok"),
        (unicodedata.normalize("NFD", "É. Zoë's café!"), None),
    ],
)
def test_words_are_split_from_punctuation_and_keep_their_marks(text, words):
    expected = words or unicodedata.normalize("NFD", "É . Zoë 's café !")
    assert document(text).words == expected.split(" ")


def test_a_word_is_cut_at_the_edge_of_a_span():
    found = document("to Obanside", (3, 7))
    assert (found.words, found.places) == (["to", "Oban", "side"], [0, 3, 7])


def test_a_sentence_ends_at_a_stop_or_a_line_break_but_not_after_an_abbreviation():
    assert list(document("Dr. Orr left. He came\nback. or not").sentences) == [0, 4, 6]


def test_no_sentence_ends_inside_a_span():
    assert list(document("See Help! Inc now. Go", (4, 13)).sentences) == [0, 6]
