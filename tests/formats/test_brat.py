import pytest

from adjudica.corpus.errors import Refused
from tests.formats.edited_files import opened, refusal, sample


def brat(text, annotations):
    return opened(annotations, "a.ann", {"a.txt": text})


def test_spans_nest_and_have_gaps_and_relations_join_them():
    file = sample("brat/harbour.ann")
    assert ("north piers", "Place") in file.labels("entity")
    assert file.labels("relation") == [("Port Ellen", "Located")]
    assert file.labels("role") == [("Zoë Marsh", "Agent"), ("Port Ellen Ferry", "Theme")]
    assert file.find("relation", "Port Ellen").anchor == file.locate("Ferry")[1][0]


def test_an_empty_file_is_a_document_that_can_get_its_first_span():
    file = brat("Ships leave Oban.", "")
    assert file.add("entity", "Oban", "Place").text == "T1\tPlace 12 16\tOban\n"


def test_a_new_span_follows_the_line_ends_and_writes_a_line_break_as_a_gap():
    file = brat("Port\r\nEllen x", "T4\tX 12 13\tx\r\nT2\tX 12 13\tx")
    assert file.add("entity", "Port Ellen", "P").text.endswith("x\r\nT5\tP 0 4;6 11\tPort Ellen")


def test_relabelling_a_trigger_relabels_its_event():
    assert "E1\tStart:T5 " in sample("brat/harbour.ann").relabel("entity", "founded", "Start").text


def test_what_refers_to_a_removed_span_goes_with_it():
    file = sample("brat/harbour.ann")
    without_person = file.remove("entity", "Zoë Marsh").text
    assert "E1\tFounding:T5 Theme:T2\n" in without_person
    assert "Alias" not in without_person
    assert "E1" not in file.remove("entity", "founded").text
    assert "R1" not in file.remove("entity", "Port Ellen Ferry").text


def test_an_event_numbers_its_arguments_of_one_role():
    file = sample("brat/harbour.ann").add("role", "Port Ellen", "Theme", "founded")
    assert "Theme:T2 Theme2:T3\n" in file.text


def test_a_relation_needs_both_its_spans():
    file = sample("brat/harbour.ann")
    assert file.add("relation", "Zoë Marsh", "Owns", "Ferry").text.endswith(
        "R2\tOwns Arg1:T2 Arg2:T1\n"
    )
    with pytest.raises(Refused, match="two annotated spans"):
        file.add("relation", "Zoë Marsh", "Owns", "café")


def test_a_label_with_a_space_is_refused():
    with pytest.raises(Refused, match="space"):
        sample("brat/harbour.ann").relabel("entity", "founded", "a b")


@pytest.mark.parametrize("span", ["T1\tP 7 11\tOban\n", "T1\tP 6 10\tOban\n"])
def test_offsets_may_count_a_crlf_as_two_characters_or_as_one(span):
    file = brat("Ships\r\nOban sails", span)
    assert (file.labels("entity"), file.problems) == ([("Oban", "P")], [])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("T1\tP 0 4\tMull", "not those that stand there"),
        ("T1\tP 0 99\tOban", "outside the text"),
        ("T1\tP 4 5\t ", "covers no word"),
        ("R1\tIn Arg1:T1 Arg2:T2", "an id that no line has"),
        ("T1\tP 0 4\tOban\nT1\tQ 0 4\tOban", "same id"),
    ],
)
def test_invalid_annotation_is_a_problem(line, cause):
    assert [cause in problem for problem in brat("Oban sails", line).problems] == [True]


def test_a_missing_text_and_a_line_without_offsets_are_refused():
    assert "Put a.txt beside it" in refusal("T1\tP 0 4\tOban\n", "a.ann")
    assert refusal("\nT1\tP four\tOban\n", "a.ann", {"a.txt": "Oban"}).startswith("a.ann:2: A span")


def test_a_span_whose_words_were_written_over_two_lines_is_read_and_removed_whole():
    file = brat("Port\nEllen", "T1\tP 0 10\tPort\nEllen\nT2\tP 0 4\tPort\n")
    assert file.problems == []
    assert file.remove("entity", "Port Ellen").text == "T2\tP 0 4\tPort\n"


def test_an_empty_file_still_has_its_entity_layer():
    assert opened("", "a.ann", {"a.txt": "Oban"}).kinds == {"entity": "span"}
