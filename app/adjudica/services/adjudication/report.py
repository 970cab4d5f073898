"""The agreement report of a stored corpus. It is about the annotations as they were imported."""

from dataclasses import dataclass

import polars as pl

from adjudica.agreement.alignment import Alignment, align
from adjudica.agreement.annotators import annotators_in
from adjudica.agreement.distances import read_distances
from adjudica.agreement.measures import Estimate
from adjudica.agreement.report import Group, Report
from adjudica.corpus.progress import Progress
from adjudica.services.adjudication.annotations import annotations_of
from adjudica.services.corpora import OpenCorpus

MOST_LABELS = 200
LABELS_IN_A_MATRIX = 16


@dataclass(frozen=True)
class ReportChoices:
    layer: str
    """One name, or one for each annotator joined by commas."""
    expert: str = ""
    distances: str = ""
    """The text of a table of label distances."""
    boundaries: bool = False


@dataclass(frozen=True, eq=False)
class Findings:
    annotators: list[str]
    unit: str
    overall: list[Estimate]
    by_label: list[Group]
    by_pair: list[Group]
    by_annotator: list[Group]
    confusion: pl.DataFrame
    unaligned: pl.DataFrame


@dataclass(frozen=True)
class Matrix:
    labels: list[str]
    counts: list[list[int]]
    left_out: int
    """How many labels it has no room for."""


def alignment_of(corpus: OpenCorpus, layer: str) -> Alignment:
    """For adjudication, on the words of the first annotation as the corpus has them."""
    return align(annotators_in(annotations_of(corpus), layer, keep_first_words=True))


def findings(corpus: OpenCorpus, comparison: ReportChoices) -> Findings:
    def measure(corpus: OpenCorpus, progress: Progress) -> Findings:
        text = comparison.distances
        distances = read_distances("distances", text) if text.strip() else None
        alignment = align(annotators_in(annotations_of(corpus), comparison.layer))
        report = Report(alignment, comparison.expert or None, distances, comparison.boundaries)
        progress(0.3)
        overall = report.overall
        progress(0.7)
        return Findings(
            alignment.names,
            report.ratings.unit,
            overall,
            report.by_label(MOST_LABELS),
            report.by_pair,
            report.by_annotator,
            report.confusion,
            report.unaligned,
        )

    return corpus.prepared(corpus.key("agreement", comparison), "Measuring agreement", measure)


def matrix_of(confusion: pl.DataFrame) -> Matrix:
    """Of the labels that are confused most often."""
    confused = pl.col("count") * (pl.col("label") != pl.col("other"))
    sides = pl.concat(confusion.select(confused, name=side) for side in ("label", "other"))
    ranked = sides.group_by("name").sum().sort("count", "name", descending=[True, False])["name"]
    labels = ranked.head(LABELS_IN_A_MATRIX).to_list()
    shown = confusion.filter(pl.col("label").is_in(labels), pl.col("other").is_in(labels))
    cells = {(label, other): count for label, other, count in shown.iter_rows()}
    counts = [[cells.get((label, other), 0) for other in labels] for label in labels]
    return Matrix(labels, counts, ranked.len() - len(labels))
