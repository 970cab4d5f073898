import pytest

from adjudica.corpus.occurrences import OccurrenceId
from adjudica.corpus.repairs import Correction
from adjudica.services.changes.correcting import correct
from tests.corpora import columns, imported


@pytest.fixture
def newer(workspace, tmp_path):
    """The newer file of a corpus that has named columns, and one correction."""
    text = columns("we saw Lima/B-PER", "in Oslo/B-LOC")
    corpus = imported(workspace, text, columns=("word", "ner"))
    correct(corpus, [Correction("ner", OccurrenceId(0, (2,)), "LOC")])
    path = tmp_path / "corpus.txt"
    path.write_text(columns("in Oslo/B-LOC", "then we saw Lima/B-PER"))
    return path


def test_each_correction_is_printed_with_its_fate(adjudica, newer):
    result = adjudica("update", "c", newer, "--output", "tsv")
    assert result.stdout.splitlines()[1:] == [
        "still applying\trelabel\tcorpus.txt\t7\tner\tLima\tPER\tLOC\tlocal\t"
    ]
    assert " saw\tO\n-Lima\tB-PER\n+Lima\tB-LOC\n" in adjudica("export", "c", "--patch").stdout


def test_a_preview_leaves_the_corpus_as_it_is(adjudica, newer):
    before = adjudica("export", "c", "--patch").stdout
    assert "1 still applying" in adjudica("update", "c", newer, "--preview").stderr
    assert adjudica("export", "c", "--patch").stdout == before


def test_files_without_a_reviewed_layer_are_refused(adjudica, newer):
    result = adjudica("update", "c", newer, "--columns", "word,entity")
    assert result.returncode == 2
    assert "no layer 'ner'" in result.stderr
