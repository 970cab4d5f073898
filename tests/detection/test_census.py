import pytest

from adjudica.corpus.errors import NotFound, Refused
from adjudica.detection.census import take_census
from adjudica.detection.counting import Compare, Counting, Unit
from tests.corpora import columns, conllu, tables_of


def counts(corpus, text, layer="col2", reading=None, **counting):
    census = take_census(tables_of(corpus, **reading or {}), layer, Counting(**counting))
    return dict(census.of_types([text])["compared"].drop_nulls().value_counts().rows())


def tags(*sentences):
    """The 9-column format, from words such as 'pick/B', 'it/o' and 'up/I/1' (with the parent)."""
    lines = []
    for number, sentence in enumerate(sentences):
        for index, word in enumerate(sentence.split(" "), 1):
            form, *given = word.split("/")
            tag, parent = given + ["O", "0"][len(given) :]
            lines.append(f"{index}\t{form}\t{form}\tX\t{tag}\t{parent}\t\t\ts{number}\n")
        lines.append("\n")
    return "".join(lines)


def test_words_inside_a_larger_span_are_not_counted_as_nil():
    text = columns("ate a/B-M lot/I-M", "thanks/B-M a/I-M lot/I-M", "own a lot downtown")
    assert counts(text, "a lot") == {"M": 1, "NIL": 1}


def test_a_match_that_partly_overlaps_a_span_counts_and_is_marked():
    text = columns("a/B-M lot/I-M", "a lot/B-M size/I-M")
    nil = take_census(tables_of(text), "col2").nil
    assert nil.select("type", "compared", "overlaps").rows() == [("a lot", "NIL", True)]


def test_a_match_does_not_cross_sentences():
    assert counts(columns("a/B-M lot/I-M", "take a", "lot b"), "a lot") == {"M": 1}


def test_a_short_gap_is_sought_only_where_one_is_annotated():
    text = tags(
        "pick/B it/o up/I/1",
        "a/B lot/I/1",
        "pick up",
        "pick the box up",
        "pick the big box up",
        "a big lot",
    )
    assert counts(text, "pick up", "mwe") == {"annotated": 1, "NIL": 2}
    assert counts(text, "a lot", "mwe") == {"annotated": 1}


def test_among_capitalised_spans_a_match_must_agree_in_case_unless_it_opens_the_sentence():
    text = columns("the US/B-LOC", "tell us", "the US again", "Us too")
    assert counts(text, "us") == {"LOC": 1, "NIL": 2}


def test_words_are_compared_without_case_and_composed():
    text = columns("caf\u00e9/B-A", "CAFE\u0301/B-B", "x/B-A")
    assert counts(text, "caf\u00e9") == {"A": 1, "B": 1}


def test_words_labelled_in_the_outer_column_are_not_nil_in_the_inner():
    text = (
        "FC\tB-ORG\tO\nBern\tI-ORG\tB-LOC\n\nin\tO\tO\nBern\tB-LOC\tO\n\nto\tO\tO\nBern\tO\tO\n\n"
    )
    assert counts(text, "bern", "col3") == {"LOC": 1, "NIL": 1}


@pytest.mark.parametrize(
    ("compare", "expected"),
    [
        (Compare.PRESENCE, {"annotated": 2, "NIL": 1}),
        (Compare.LABELS, {"LOC": 1, "PER": 1}),
        (Compare.BOTH, {"LOC": 1, "PER": 1, "NIL": 1}),
    ],
)
def test_the_reviewer_chooses_what_is_compared(compare, expected):
    text = columns("Lima/B-LOC", "Lima/B-PER", "Lima")
    assert counts(text, "lima", compare=compare) == expected


def test_a_group_counts_its_own_labels_only():
    text = columns("run/B-verb.motion", "run/B-noun.act", "run/B-noun.event")
    assert counts(text, "run", group="nouns") == {"noun.act": 1, "noun.event": 1}
    with pytest.raises(NotFound, match="nouns, verbs"):
        counts(text, "run", group="entities")


def test_a_label_that_is_set_aside_is_neither_counted_nor_nil():
    text = columns("./B-SENT_BOUND", "./B-NE_PER", ".")
    assert counts(text, ".", set_aside=("SENT_BOUND",)) == {"NE_PER": 1, "NIL": 1}


def test_a_count_can_be_narrowed_to_a_folder():
    files = {"train/a": columns("Lima/B-LOC", "Lima"), "test/b": columns("Lima/B-PER", "Lima")}
    assert counts(files, "lima", files=("train",)) == {"LOC": 1, "NIL": 1}


def test_a_relation_is_typed_by_its_two_words_and_their_direction():
    text = conllu("dogs/NOUN/2/nsubj bark/VERB/0/root", "bark/VERB/0/root dogs/NOUN/1/obj")
    types = take_census(tables_of(text), "deprel").rows["type"].to_list()
    assert types == ["dogs ← bark", "ROOT → bark", "ROOT → bark", "bark → dogs"]


def test_a_type_can_be_made_of_lemmas_and_pos():
    text = "ran\trun\tVB\tB-a\n\nruns\trun\tVB\tB-b\n\nrun\trun\tNN\tB-c\n\nrun\trun\tVB\tO\n\n"
    reading = {"columns": ("word", "lemma", "pos", "sense")}
    found = counts(text, "run/VB", "sense", reading, type=Unit.LEMMAS, pos=True)
    assert found == {"a": 1, "b": 1, "NIL": 1}


def test_a_counting_that_the_corpus_cannot_give_names_the_remedy():
    with pytest.raises(Refused, match="--columns"):
        counts(columns("Lima/B-LOC"), "lima", pos=True)


def test_a_unary_chain_is_one_label():
    text = "(S (S (VP (VB Go))) (. !))\n(S (VP (VB Go)) (. .))\n"
    assert counts(text, "go", "constituent") == {"S/VP": 1, "VP": 1}
