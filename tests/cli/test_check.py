import json

import pytest

from adjudica.corpus.occurrences import OccurrenceId
from adjudica.services.checks.problems import load_tag_set
from adjudica.services.judgments.decisions import Choice, mark
from adjudica.services.judgments.verdicts import Judgment, record_verdict
from tests.corpora import columns, imported

LIMA = ("we saw Lima/B-LOC", "they left Lima/B-LOC", "in Lima/B-LOC", "Ms Lima/B-PER said so")


@pytest.fixture
def check(adjudica, tmp_path):
    """Checks these sentences, with the decisions file if one has been written."""

    def run(sentences, *options):
        (tmp_path / "corpus.txt").write_text(columns(*sentences))
        known = ["--decisions", run.file] * run.file.exists()
        return adjudica("check", tmp_path / "corpus.txt", *known, *options)

    run.file = tmp_path / "decisions.jsonl"
    return run


def places(result):
    return [line.split(": ")[0] for line in result.stdout.splitlines()]


def test_an_odd_label_is_printed_with_its_file_and_line(check):
    result = check(LIMA)
    assert result.stdout == (
        "corpus.txt:13: col2: 'lima' is PER here (LOC 3, PER 1): Ms [Lima] said so\n"
    )
    assert result.returncode == 1


def test_a_consistent_corpus_passes(check):
    result = check(LIMA[:3])
    assert (result.returncode, result.stdout) == (0, "")


def test_a_baseline_holds_when_sentences_move(check):
    assert check(LIMA, "--write-baseline", check.file).returncode == 0
    assert check(("something else", *LIMA[::-1])).returncode == 0


def test_a_baseline_is_written_alike_wherever_the_sentences_stand(check):
    check(LIMA, "--write-baseline", check.file)
    first = check.file.read_text()
    check(("something else", *LIMA[::-1]), "--write-baseline", check.file)
    assert check.file.read_text() == first


def test_a_copy_of_a_known_occurrence_is_new(check):
    check(LIMA, "--write-baseline", check.file)
    assert places(check((*LIMA, LIMA[-1]))) == ["corpus.txt:18"]


def test_many_new_errors_do_not_make_the_old_labels_odd(check):
    check(LIMA, "--write-baseline", check.file)
    result = check((*LIMA, *(f"{word} Lima/B-PER" for word in "abcd")))
    assert [line.count("is PER here") for line in result.stdout.splitlines()] == [1] * 4


def test_an_ambiguity_silences_only_the_occurrences_that_its_type_had(check, workspace, adjudica):
    oslo = ("in Oslo/B-LOC", "to Oslo/B-LOC", "from Oslo/B-ORG")
    corpus = imported(workspace, columns(*LIMA, *oslo))
    record_verdict(corpus, "col2", "lima", Judgment.AMBIGUITY, "also a surname")
    check.file.write_text(adjudica("export", "c", "--decisions").stdout)
    assert [json.loads(line) for line in check.file.read_text().splitlines()] == [
        {"kind": "layer", "layer": "col2"},
        {"kind": "type", "layer": "col2", "type": "lima", "usual": "LOC"}
        | {"verdict": "ambiguity", "note": "also a surname"},
        {"kind": "occurrence", "layer": "col2", "type": "lima", "label": "PER"}
        | {"context": "Ms [Lima] said so", "status": "ambiguity"},
    ]
    result = check(("Lima/B-PER is hot", *LIMA, *oslo))
    assert [line.rsplit(": ")[-1] for line in result.stdout.splitlines()] == [
        "[Lima] is hot",
        "from [Oslo]",
    ]


def test_a_baseline_keeps_what_a_review_decided(check, workspace, adjudica):
    mark(imported(workspace, columns(*LIMA)), "col2", OccurrenceId(3, (1,)), Choice.KEEP)
    check.file.write_text(adjudica("export", "c", "--decisions").stdout)
    assert check(LIMA).returncode == 0
    check((*LIMA, "Lima/B-ORG won"), "--write-baseline", check.file)
    assert '"status": "keep"' in check.file.read_text()
    assert check((*LIMA, "Lima/B-ORG won")).returncode == 0


def test_only_a_new_problem_is_printed(check):
    old = (*LIMA[:3], "near Oslo/I-LOC")
    check(old, "--write-baseline", check.file)
    assert places(check(("by Rome/I-LOC", *old))) == ["corpus.txt:2"]


def test_a_label_outside_the_exported_tag_set_is_a_problem(check, workspace, adjudica):
    load_tag_set(imported(workspace, columns(*LIMA[:3])), "col2", ["LOC", "PER"])
    check.file.write_text(adjudica("export", "c", "--decisions").stdout)
    result = check(("in Oslo/B-LCO", *LIMA[:3]))
    assert result.stdout == "corpus.txt:2: col2: 'LCO' is not in the tag set.\n"


def test_a_tag_set_may_list_tags_and_be_saved_on_windows(check, tmp_path):
    (tmp_path / "tags.txt").write_bytes(b"\xef\xbb\xbfB-LOC\r\nI-LOC\r\nO\r\n")
    result = check(("Ana/B-PER", *LIMA[:3]), "--tag-set", f"col2={tmp_path / 'tags.txt'}")
    assert places(result) == ["corpus.txt:1"]


def test_a_decisions_file_may_be_saved_on_windows(check):
    check(LIMA, "--write-baseline", check.file)
    check.file.write_bytes(b"\xef\xbb\xbf" + check.file.read_bytes().replace(b"\n", b"\r\n"))
    assert check(LIMA).returncode == 0


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (b"<<<<<<< HEAD", "decisions.jsonl:2: This is no line of a decisions file."),
        (b"\xff", "decisions.jsonl:2: This is no line of a decisions file."),
        (b'{"kind": "type", "layer": "col2"}', "type: Field required"),
        (b'{"kind": "layer", "layer": "ner"}', "No layer 'ner'"),
    ],
)
def test_a_bad_decisions_file_is_bad_input(check, line, message):
    check.file.write_bytes(b"\n" + line)
    result = check(LIMA)
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_missing_decisions_file_is_bad_input(check):
    assert check(LIMA, "--decisions", "nowhere.jsonl").returncode == 2


def test_no_database_is_touched(check, monkeypatch, tmp_path):
    monkeypatch.setenv("ADJUDICA_DB", str(tmp_path / "never.db"))
    check(LIMA)
    assert not (tmp_path / "never.db").exists()


def test_a_baseline_is_not_written_over_some_other_file(check, tmp_path):
    assert check(LIMA, "--write-baseline", tmp_path / "corpus.txt").returncode == 2
    assert (tmp_path / "corpus.txt").read_text() == columns(*LIMA)


@pytest.mark.parametrize("old", [1, 2])
def test_new_labels_on_a_type_that_had_one_label_are_the_odd_ones(check, old):
    check(LIMA[:old], "--write-baseline", check.file)
    result = check((*LIMA[:old], *(f"{word} Lima/B-PER" for word in "abc")))
    assert [line.count("is PER here") for line in result.stdout.splitlines()] == [1] * 3


def test_a_review_knows_the_types_that_had_one_label(check, workspace, adjudica):
    mark(imported(workspace, columns(*LIMA[:2])), "col2", OccurrenceId(0, (2,)), Choice.KEEP)
    check.file.write_text(adjudica("export", "c", "--decisions").stdout)
    result = check((*LIMA[:2], *(f"{word} Lima/B-PER" for word in "abc")))
    assert [line.count("is PER here") for line in result.stdout.splitlines()] == [1] * 3


def test_a_label_that_was_changed_everywhere_is_no_longer_the_usual_one(check):
    check(LIMA[:2], "--write-baseline", check.file)
    result = check(("in Lima/B-GPE", "to Lima/B-GPE", "Ms Lima/B-PER"))
    assert places(result) == ["corpus.txt:8"]


def test_a_file_that_does_not_list_a_type_leaves_it_to_the_majority(check):
    check.file.write_text('{"kind": "layer", "layer": "col2"}\n')
    assert places(check(LIMA)) == ["corpus.txt:13"]
