import pytest

from adjudica.corpus.errors import Unreadable
from adjudica.formats.base import ReadOptions
from adjudica.formats.files import open_files
from adjudica.formats.opening.headers import headers_of, names_by_file
from adjudica.formats.opening.sources import RawFile, gather
from tests.formats.edited_files import CASES


def headers(**texts):
    return headers_of([RawFile(path, text.encode()) for path, text in texts.items()], ReadOptions())


def test_names_are_for_all_files_with_the_same_columns_and_no_others():
    found = headers(a="x\tO\n", b="x\tNN\tO\n", c="y\tO\n")
    assert [header.paths for header in found] == [["a", "c"], ["b"]]
    assert names_by_file(found, "aabbb", ["", "ner", "", "", ""]) == {
        "a": ("", "ner"),
        "c": ("", "ner"),
    }


def test_a_spreadsheet_that_needs_names_shows_its_headings_and_cells():
    [unknown] = headers_of(gather([CASES / "unknown-headings.csv"]), ReadOptions())
    assert unknown.names == ["sentence", "Woord", "Woordsoort", "Entiteit"]
    [names] = names_by_file([unknown], unknown.paths * 4, ["", "word", "", "ner"]).values()
    assert names == ("sentence", "word", "Woordsoort", "ner")
    assert unknown.cells[1][:2] == ["Müller", "wohnt"]
    [bare] = headers(a="1,Oban,B-LOC\n1,is,O\n")
    assert bare.names == ["sentence", "", ""]
    assert bare.cells == [["1", "1"], ["Oban", "is"], ["B-LOC", "O"]]


def test_one_list_of_names_is_not_forced_on_headers_in_different_orders():
    raw = gather([CASES / "columns-differ"])
    with pytest.raises(
        Unreadable, match=r"train\.csv: 'pos' is column 3 here, but column 4 in dev"
    ):
        open_files(raw, ReadOptions(columns=("sentence", "word", "lemma", "pos")))
    assert len(open_files(raw, ReadOptions(columns=("sentence", "word"))).files) == 2
