import pytest

from adjudica.corpus.errors import UserError
from tests.detection.made_up import rank, suspects, tagged

USUAL = "the/DT cut/NN healed/VBD"
SLIP = "the/DT cut/VBD healed/VBD"


def bigrams(tables, **options):
    return set(rank(tables, "pos", "bigrams", **options).types["type"])


def test_a_bigram_far_rarer_than_its_tags_predict_is_listed():
    assert bigrams(tagged(*[USUAL] * 50, SLIP)) == {"DT VBD", "VBD VBD"}


def test_of_the_two_words_the_less_probable_is_the_suspect():
    assert suspects(tagged(*[USUAL] * 50, SLIP), "pos", "bigrams") == [("cut", "VBD", "NN")]


def test_bigrams_absent_from_the_trusted_files_are_listed():
    tables = tagged(USUAL, SLIP, "cut/NN healed/VBD")
    assert bigrams(tables, trusted="0\r\n") == {"DT VBD", "VBD VBD", "START NN"}


def test_the_users_invalid_bigrams_are_listed_however_common():
    tables = tagged(*[SLIP] * 5)
    assert bigrams(tables, invalid="DT VBD\r\n\nDT MD\nVBD END") == {"DT VBD", "VBD END"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"invalid": "DT NN\nDT"}, "Line 2"),
        ({"invalid": "DET VERB"}, "No tag 'DET'"),
        ({"trusted": "gold"}, "No file or folder 'gold'"),
    ],
)
def test_a_faulty_option_is_explained(options, message):
    with pytest.raises(UserError, match=message):
        bigrams(tagged(USUAL), **options)
