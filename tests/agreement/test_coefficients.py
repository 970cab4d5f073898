"""The coefficients against scikit-learn, statsmodels, NLTK and krippendorff."""

from itertools import combinations

import krippendorff
import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from nltk.metrics.agreement import AnnotationTask
from seqeval.metrics import f1_score
from sklearn.metrics import cohen_kappa_score, confusion_matrix
from statsmodels.stats.inter_rater import aggregate_raters, fleiss_kappa

from adjudica.agreement.alignment import align
from adjudica.agreement.annotators import annotator_of
from adjudica.agreement.report import Report, agreement_on
from adjudica.formats.base import ReadOptions
from adjudica.formats.loading import tables_from_paths
from tests.agreement.texts import aligned, values
from tests.corpora import columns

LABELS = ["W", "X", "Y", "Z"]
SQUARED = {(x, y): (ord(x) - ord(y)) ** 2 for x in LABELS for y in LABELS if x != y}


def tables(labels, least=2, most=5):
    """A column of labels for each rater."""
    rows = st.integers(least, most).flatmap(
        lambda raters: st.lists(st.tuples(*[st.sampled_from(labels)] * raters), min_size=2)
    )
    return rows.map(lambda items: [list(column) for column in zip(*items, strict=True)])


def as_numbers(table):
    labels = sorted({label for column in table for label in column if label})
    return np.array([[labels.index(x) if x else np.nan for x in column] for column in table])


def nltk_task(table, **options):
    given = [(r, i, x) for r, column in enumerate(table) for i, x in enumerate(column) if x]
    return AnnotationTask(given, **options)


def oracles(table):
    numbers, pairs = as_numbers(table), list(combinations(table, 2))
    fleiss = fleiss_kappa(aggregate_raters(numbers.T)[0])
    return {
        "observed": np.mean([np.mean(np.array(x) == np.array(y)) for x, y in pairs]),
        "cohen_kappa": np.mean([cohen_kappa_score(x, y) for x, y in pairs]),
        "scott_pi": fleiss,
        "fleiss_kappa": fleiss,
        "krippendorff_alpha": krippendorff.alpha(numbers, level_of_measurement="nominal"),
    }


def assert_includes(found, expected):
    assert {name: values(found)[name] for name in expected} == pytest.approx(expected, abs=1e-9)


def report_on(table, **options):
    texts = [columns(*(f"w{i}/{x or '_'}" for i, x in enumerate(column))) for column in table]
    return Report(aligned(*texts), **options)


@given(tables(LABELS))
def test_complete_tables_equal_the_libraries(table):
    assume(all(len(set(x + y)) > 1 for x, y in combinations(table, 2)))
    task = nltk_task(table)
    found = agreement_on(table)
    assert_includes(found, oracles(table))
    assert_includes(
        found, {"observed": task.avg_Ao(), "scott_pi": task.pi(), "cohen_kappa": task.kappa()}
    )


@given(tables([*LABELS, None]))
def test_alpha_with_missing_data_equals_the_libraries(table):
    shared = [row for row in zip(*table, strict=True) if len(row) - row.count(None) > 1]
    assume(len({label for row in shared for label in row if label}) > 1)
    alpha = values(agreement_on(table))["krippendorff_alpha"]
    numbers = as_numbers(table)
    assert alpha == pytest.approx(krippendorff.alpha(numbers, level_of_measurement="nominal"))
    assert alpha == pytest.approx(nltk_task(table).alpha())


@given(tables(LABELS, most=2))
def test_weighted_coefficients_equal_the_libraries(table):
    assume(len(set(table[0] + table[1])) > 1)
    task = nltk_task(table, distance=lambda x, y: SQUARED.get((x, y), 0))
    expected = {
        "weighted_kappa": cohen_kappa_score(*table, labels=LABELS, weights="quadratic"),
        "weighted_alpha": task.alpha(),
    }
    assert_includes(report_on(table, distances=SQUARED).overall, expected)


@settings(max_examples=10)
@given(tables(LABELS, least=3, most=3))
def test_a_label_is_measured_against_all_the_others_together(table):
    assume({"W"} < {label for column in table for label in column})
    binary = np.array(table) == "W"
    (group,) = (group for group in report_on(table).by_label() if group.names == ("W",))
    alpha = krippendorff.alpha(binary.astype(float), level_of_measurement="nominal")
    assert_includes(group.estimates, {"krippendorff_alpha": alpha})
    assert group.estimates[0].items == binary.any(axis=0).sum()


def test_95_percent_of_one_label_gives_a_chance_agreement_of_0_905():
    found = agreement_on([["A"] * 95 + ["B"] * 5, ["B"] * 5 + ["A"] * 95])
    assert_includes(found, {"observed": 0.9, "chance": 0.905})


def test_fleiss_kappa_counts_only_the_items_that_everyone_labelled():
    found = agreement_on([["A", "B", "A"], ["A", "B", "B"], ["A", "B", None]])
    items = {estimate.measure: estimate.items for estimate in found}
    assert (values(found)["fleiss_kappa"], items["fleiss_kappa"], items["observed"]) == (1, 2, 3)


@pytest.mark.parametrize(
    ("table", "measure", "why"),
    [
        ([["A", "A"], ["A", "A"]], "cohen_kappa", "every label given is A"),
        ([["A", "A"], ["A", "A"], ["A", "A"]], "scott_pi", "every label given is A"),
        ([["A", "B"], ["A", None]], "krippendorff_alpha", "every label given is A"),
        ([["A", None], [None, "B"]], "observed", "no item has labels from two"),
        ([[], []], "cohen_kappa", "no item has labels from two"),
        ([["A", "B"], ["A", None], [None, "B"]], "fleiss_kappa", "from every annotator"),
    ],
)
def test_an_undefined_coefficient_has_no_value_and_says_why(table, measure, why):
    (found,) = (estimate for estimate in agreement_on(table) if estimate.measure == measure)
    assert (found.value, found.low, found.grade) == (None, None, None)
    assert why in found.reading


def tags_of(path, column):
    sentences = path.read_text(encoding="utf-8").strip().split("\n\n")
    rows = [sentence.replace("\t", " ").split("\n") for sentence in sentences]
    return [[row.split(" ")[column] for row in sentence] for sentence in rows]


@pytest.mark.parametrize("boundaries", [False, True])
@pytest.mark.parametrize(("folder", "cells"), [("da-ddt", [1]), ("masakhaner", [1, 2, 3])])
def test_real_annotations_equal_the_libraries(shared, folder, cells, boundaries):
    annotators, tags = [], []
    for path in sorted((shared / "corpora/agreement" / folder).iterdir()):
        read, _ = tables_from_paths([path], ReadOptions())
        annotators += [annotator_of(f"{path}{cell}", read, f"col{cell + 1}") for cell in cells]
        tags += [tags_of(path, cell) for cell in cells]
    report = Report(align(annotators), boundaries=boundaries)
    table = [word_labels(sentences, boundaries) for sentences in tags]
    assert_includes(report.overall, oracles(table))
    f1 = np.mean([f1_score(x, y) for x, y in combinations(tags, 2)])
    assert_includes(report.overall, {"span_f1": f1})
    matrix = sum(
        confusion_matrix(x, y, labels=sorted(set().union(*table)))
        for x, y in combinations(table, 2)
    )
    assert sorted(report.confusion["count"]) == sorted(matrix[matrix > 0])


def word_labels(sentences, boundaries):
    labels = []
    for tags in sentences:
        for before, tag in zip(["O", *tags], tags, strict=False):
            begins = tag != "O" and tag[2:] != before[2:]
            labels.append(("B" + tag[1:] if begins else tag) if boundaries else tag[2:] or "O")
    return labels
