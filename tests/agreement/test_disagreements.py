from adjudica.agreement.disagreements import find_disagreements
from tests.agreement.texts import aligned, conllu
from tests.corpora import columns


def disagreements(*texts, **options):
    found = find_disagreements(aligned(*texts, **options))
    return [
        (type, dict(found.versions.filter(case=case).select("text", "annotators").rows()))
        for case, type in found.cases.select("case", "type").rows()
    ]


def test_equal_annotations_have_no_disagreement():
    text = columns("in New/B-LOC York/I-LOC")
    assert disagreements(text, text) == []


def test_a_word_is_disputed_with_who_gave_each_label():
    texts = [columns(f"The/D Run/{label}") for label in "VNV"]
    assert disagreements(*texts) == [("run", {"N": [1], "V": [0, 2]})]
    assert find_disagreements(aligned(*texts)).versions["majority"].to_list() == [False, True]


def test_overlapping_spans_are_one_disagreement():
    assert disagreements(
        columns("New/B-LOC York/I-LOC Times or Oslo/B-LOC"),
        columns("New/B-ORG York/I-ORG Times/I-ORG or Oslo/B-LOC"),
        columns("New York Times or Oslo/B-LOC"),
    ) == [("new york times", {"LOC: new york": [0], "NIL": [2], "ORG": [1]})]


def test_an_annotator_who_lacks_the_sentence_has_no_say():
    assert disagreements(
        columns("Go home", "in Oslo/B-LOC"),
        columns("Go/B-X home"),
        columns("Go/B-X home", "in Oslo"),
    ) == [("go", {"NIL": [0], "X": [1, 2]}), ("oslo", {"LOC": [0], "NIL": [2]})]


def test_a_word_that_the_first_annotator_skipped_is_still_to_be_settled():
    assert disagreements(columns("a/D run/_"), columns("a/D run/N")) == [("run", {"N": [1]})]


def test_words_that_the_first_annotator_lacks_cannot_be_settled():
    texts = [columns("a/D run/N"), *(columns("a/D run/N", f"walk/{label}") for label in "NV")]
    assert disagreements(*texts) == []


def test_heads_that_could_form_a_cycle_are_settled_together():
    assert disagreements(
        conllu("it/2/nsubj is/0/root red/2/xcomp"),
        conllu("it/3/nsubj is/3/cop red/0/root"),
        layer="deprel",
        format="conllu",
    ) == [
        ("it", {"nsubj of is": [0], "nsubj of red": [1]}),
        ("is red", {"cop of red: is + root: red": [1], "root: is + xcomp of is: red": [0]}),
    ]


def test_only_brackets_that_cross_are_settled_together():
    assert disagreements(
        "(S (A (N a) (N b)) (N c) (N d))",
        "(Q (N a) (B (N b) (N c)) (N d))",
        layer="constituent",
        format="brackets",
    ) == [("a b c", {"A: a b": [0], "B: b c": [1]}), ("a b c d", {"Q": [1], "S": [0]})]
