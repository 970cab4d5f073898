import pytest

from adjudica.agreement.distances import read_distances
from adjudica.agreement.report import Report, agreement_on
from adjudica.corpus.errors import NotFound, Refused, Unreadable
from tests.agreement.texts import aligned, conllu, doccano, label_studio, values, webanno
from tests.corpora import columns

THREE = [columns(f"one/{x} two/{y}", f"three/{z} four/N") for x, y, z in ("NVA", "NVV", "NNX")]


def test_spans_match_exactly_by_overlap_or_without_their_label():
    report = Report(
        aligned(
            columns("Oslo/B-LOC and New/B-LOC York/I-LOC and Shell/B-ORG and Monday/B-DATE"),
            columns("Oslo/B-LOC and New York/B-LOC and Shell/B-LOC and Monday"),
        )
    )
    found = values(report.overall)
    assert found["span_f1"] == pytest.approx(2 / 7)
    assert found["span_f1_overlap"] == found["span_f1_unlabelled"] == pytest.approx(4 / 7)
    by_label = {group.names[0]: values(group.estimates) for group in report.by_label()}
    assert (by_label["LOC"]["span_f1"], by_label["DATE"]["span_f1"]) == (pytest.approx(0.4), 0)


def test_an_annotator_who_found_no_span_disagrees():
    found = values(Report(aligned(columns("in Oslo"), columns("in Oslo/B-LOC"))).overall)
    assert (found["observed"], found["span_f1"]) == (0.5, 0)


def test_dependencies_have_attachment_agreement():
    alignment = aligned(
        conllu("saw/0/root men/1/obj with/4/case hats/2/nmod"),
        conllu("saw/0/root men/1/iobj with/4/case hats/1/nmod"),
        layer="deprel",
        format="conllu",
    )
    found = Report(alignment).overall
    assert [(one.measure, one.value, one.items) for one in found[-2:]] == [
        ("labelled_attachment", 0.5, 4),
        ("unlabelled_attachment", 0.75, 4),
    ]


def test_trees_have_bracket_agreement():
    alignment = aligned(
        "(S (NP (N we)) (VP (V saw) (NP (N men)) (PP (P with) (N hats))))",
        "(S (NP (N we)) (VP (V saw) (NP (NP (N men)) (XP (P with) (N hats)))))",
        layer="constituent",
        format="brackets",
    )
    found = values(Report(alignment).overall)
    assert found["span_f1"] == pytest.approx(8 / 11)
    assert found["span_f1_unlabelled"] == pytest.approx(10 / 11)
    assert found["observed"] == pytest.approx(4 / 5)


def test_each_annotator_is_held_against_the_majority_of_the_others_where_there_is_one():
    texts = [columns(f"a/N b/V c/{c} d/{d}") for c, d in ("NN", "NV", "VA")]
    groups = Report(aligned(*texts)).by_annotator
    assert [(g.names, g.estimates[0].value, g.estimates[0].items) for g in groups] == [
        (("a", "majority"), 1, 2),
        (("b", "majority"), 1, 2),
        (("c", "majority"), pytest.approx(2 / 3), 3),
    ]


def test_spans_are_held_against_those_of_the_majority():
    right, wrong = columns("Oslo/B-LOC or Rome/B-LOC"), columns("Oslo/B-LOC or Rome/B-PER")
    groups = Report(aligned(right, wrong, right)).by_annotator
    assert [values(group.estimates)["span_f1"] for group in groups] == [1, 0.5, 1]


def test_a_span_on_which_the_others_are_tied_counts_neither_for_nor_against_an_annotator():
    texts = [columns(f"Oslo/B-LOC or Rome/{tag}") for tag in ("B-LOC", "B-PER", "O")]
    groups = Report(aligned(*texts)).by_annotator
    assert [values(group.estimates)["span_f1"] for group in groups] == [1, 1, 1]


def test_an_annotator_has_no_vote_on_their_own_spans():
    both, one = columns("Oslo/B-LOC or Rome/B-LOC"), columns("Oslo/B-LOC or Rome")
    groups = Report(aligned(both, both, both, one, one, one)).by_annotator
    assert [values(group.estimates)["span_f1"] for group in groups] == pytest.approx([2 / 3] * 6)


def test_a_pair_weighs_by_the_items_that_it_shares():
    many = ["Oslo/B-LOC won", "Rome/B-LOC lost", "Bern/B-LOC drew"]
    found = values(
        Report(aligned(columns(*many), columns(*many), columns("Oslo won/B-LOC"))).overall
    )
    assert found["cohen_kappa"] == pytest.approx((6 * 1 + 2 * -1 + 2 * -1) / 10)
    assert found["span_f1"] == pytest.approx(6 / 10)


@pytest.mark.parametrize("order", [1, -1])
def test_untokenised_words_are_split_at_the_edges_of_every_annotators_spans(order):
    text = "Ann left NewYork, sadly."
    texts = [doccano(text, (0, 3, "PER"), span) for span in ((9, 16, "LOC"), (12, 16, "ORG"))]
    report = Report(aligned(*texts[::order], layer="entity", format="doccano"))
    assert report.unaligned.is_empty()
    assert values(report.overall)["span_f1"] == 0.5
    assert values(report.overall)["observed"] == pytest.approx(5 / 7)


def test_a_word_is_split_only_where_some_annotator_split_it():
    first, second = "Hi NewYork\nBye NewYork", "NewYork again"
    ours = doccano(first, (3, 6, "A")) + doccano(second)
    theirs = doccano(second) + doccano(first, (4, 10, "A"))
    report = Report(aligned(ours, theirs, layer="entity", format="doccano"))
    assert report.confusion.rows() == [
        ("NIL", "NIL", 5),
        ("A", "A", 1),
        ("A", "NIL", 1),
        ("NIL", "A", 1),
    ]


def test_sub_tokens_split_the_other_annotators_token_too():
    whole = webanno("1-1 0-7 NewYork LOC")
    part = webanno("1-1 0-7 NewYork _", "1-1.1 3-7 York ORG")
    report = Report(aligned(whole, part, layer="Entity", format="webanno"))
    assert report.confusion.rows() == [("LOC", "NIL", 1), ("LOC", "ORG", 1)]


def test_an_expert_takes_the_place_of_the_majority():
    report = Report(aligned(*THREE), expert="b")
    found = [(group.names, group.estimates[0].value) for group in report.by_annotator]
    assert found == [(("a", "b"), 0.75), (("c", "b"), 0.5)]
    assert {("V", "A", 1), ("V", "X", 1)} < set(report.confusion.rows())


def test_label_studio_annotations_are_gathered_by_who_made_them():
    tasks = label_studio(
        ("Oslo won", {7: "LOC", 8: "LOC"}),
        ("Rome lost", {8: "ORG", 7: None}),
        ("Bern drew", {7: "LOC"}),
    )
    report = Report(aligned(tasks, layer="label", format="label-studio"))
    assert report.confusion.rows() == [("NIL", "NIL", 2), ("LOC", "LOC", 1), ("NIL", "ORG", 1)]
    assert report.unaligned.select("annotator", "text").rows() == [("7", "Bern drew")]


def test_an_unknown_expert_is_refused_with_the_choices():
    with pytest.raises(NotFound, match="a, b, c"):
        Report(aligned(*THREE), expert="z")


def test_the_interval_resamples_whole_sentences():
    def width(length):
        words = [(f"w{n}/A", f"w{n}/{'A' if n < 160 else 'B'}") for n in range(200)]
        texts = (
            columns(*(" ".join(own[n : n + length]) for n in range(0, 200, length)))
            for own in zip(*words, strict=True)
        )
        observed = Report(aligned(*texts)).overall[0]
        assert observed.low < observed.value == pytest.approx(0.8)
        return observed.high - observed.low

    assert width(1) == pytest.approx(2 * 1.96 * (0.8 * 0.2 / 200) ** 0.5, rel=0.15)
    assert width(20) > 3 * width(1)


def test_one_sentence_gives_no_interval():
    observed = Report(aligned(columns("a/X b/Y"), columns("a/X b/X"))).overall[0]
    assert (observed.value, observed.low, observed.high) == (0.5, None, None)


@pytest.mark.parametrize(("slips", "grade"), [(5, "good"), (13, "tentative"), (20, "low")])
def test_coefficients_are_graded_in_plain_words(slips, grade):
    first = ["A"] * 100 + ["B"] * 100
    found = agreement_on([first, first[slips:] + first[:slips]])
    assert {estimate.grade for estimate in found[2:]} == {grade}


@pytest.mark.parametrize(
    "text",
    [
        "A\tB\t0.5\nA\tC\t1\n",
        "\ufeffone,other,distance\r\nB,A,0.5\r\n\r\nA,C,1\r\n",
        "A;B;0,5\nC;A;1",
        "\tA\tB\tC\nA\t0\t0.5\t1\nB\t0.5\t0\nC\t\t\t0\n",
    ],
)
def test_distances_are_read_as_pairs_or_as_a_square(text):
    expected = {("A", "B"): 0.5, ("B", "A"): 0.5, ("A", "C"): 1, ("C", "A"): 1}
    assert read_distances("near.tsv", text) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A\tB\t1\nA\tC\tfar\n", "near.tsv:2: 'far' is no distance"),
        ("A\tB\t-1\n", "near.tsv:1: '-1' is no distance"),
        ("A\tB\tnan\n", "near.tsv:1: 'nan' is no distance"),
        ("A\tA\t1\n", "not similarities"),
        ("A\tB\t1\nB\tA\t2\n", "near.tsv:2: B and A already have the distance 1"),
        ("A\t1\n", "This one has 2"),
        ("", "No distances"),
    ],
)
def test_bad_distances_are_refused_with_their_line(text, message):
    with pytest.raises(Unreadable, match=message):
        read_distances("near.tsv", text)


def test_distances_between_other_labels_are_refused():
    with pytest.raises(Refused, match="none of this layer's labels"):
        assert Report(aligned(*THREE), distances=read_distances("near.tsv", "P Q 1")).overall
