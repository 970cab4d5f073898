import re
import unicodedata

import pytest

from adjudica.corpus.words import fold
from tests.formats.edited_files import SAMPLES, from_disk, opened

RESAVINGS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "byte order mark": lambda text: "\ufeff" + text,
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "trailing blanks": lambda text: re.sub(r"(?=\r?\n)(?<!\r)", " ", text),
}
WITH_OFFSETS = [
    "brat/harbour.ann",
    "webanno/harbour.tsv",
    "prodigy/harbour.jsonl",
    "doccano/triples.jsonl",
    "label-studio/full.json",
]


def annotation(file):
    return [(one.layer, fold(one.words), one.label) for one in file.found], file.problems


def resaved_in_every_way(text):
    for resave in RESAVINGS.values():
        text = resave(text)
    return text


@pytest.mark.parametrize("name", WITH_OFFSETS)
@pytest.mark.parametrize("resave", [*RESAVINGS.values(), resaved_in_every_way])
def test_spans_stay_on_their_words_when_a_text_is_saved_again(name, resave):
    assert annotation(from_disk(SAMPLES / name, resave)) == annotation(from_disk(SAMPLES / name))


def test_one_misplaced_span_does_not_move_the_others():
    file = opened("T1\tP 2 6\tOban\nT2\tP 8 12\tMull\n", "a.ann", {"a.txt": "🙂 Oban Mull ferry"})
    assert file.labels("entity")[0] == ("Oban", "P")
    assert len(file.problems) == 1
