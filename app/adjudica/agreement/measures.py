"""What each measure is called and means, and how a value of it reads in plain words."""

from dataclasses import dataclass

import numpy as np

from adjudica.agreement.bootstrap import Floats

GOOD, TENTATIVE = 0.8, 0.67

_LEAST_SHARE_DEFINED = 0.9
"""With a value in fewer of the resamples, an interval would look surer than it is."""


@dataclass(frozen=True)
class Measure:
    title: str
    meaning: str
    corrects_for_chance: bool = False


MEASURES = {
    "observed": Measure("Observed agreement", "How often two annotators give an item one label."),
    "chance": Measure(
        "Chance agreement", "How often they would, if they drew the same labels by lot."
    ),
    "cohen_kappa": Measure(
        "Cohen's κ",
        "Agreement beyond chance, given each annotator's own habits; the mean over pairs, "
        "weighted by the items that each shares.",
        True,
    ),
    "scott_pi": Measure(
        "Scott's π", "Agreement beyond chance, given everyone's labels pooled: Carletta's K.", True
    ),
    "fleiss_kappa": Measure("Fleiss' κ", "Scott's π on the items that everyone labelled.", True),
    "krippendorff_alpha": Measure(
        "Krippendorff's α", "Like π, but made for missing data and small samples.", True
    ),
    "weighted_kappa": Measure("Weighted κ", "Cohen's κ, with a near miss counting less.", True),
    "weighted_alpha": Measure("Weighted α", "α, with a near miss counting less.", True),
    "specific": Measure(
        "Specific agreement", "When one annotator gives this label, how often another does."
    ),
    "span_f1": Measure(
        "Exact F1", "Spans, brackets or roles with the same words and label; the mean over pairs."
    ),
    "span_f1_overlap": Measure("Overlap F1", "The same label, and at least one word in common."),
    "span_f1_unlabelled": Measure("Unlabelled F1", "The same words, whatever the label."),
    "labelled_attachment": Measure(
        "Labelled attachment", "Words with the same head and relation; the mean over pairs."
    ),
    "unlabelled_attachment": Measure("Unlabelled attachment", "Words with the same head."),
}


@dataclass(frozen=True)
class Estimate:
    measure: str
    value: float | None
    """None where the measure is undefined, and then `reading` says why."""
    items: int
    low: float | None = None
    high: float | None = None
    """A 95% interval. There is none where the sentences are too few to give one."""
    grade: str | None = None
    reading: str = ""


def estimate(measure: str, values: Floats, items: int, why_undefined: str) -> Estimate:
    """An estimate with its interval. `values` has the value in the text, then in each resample."""
    value, resampled = float(values[0]), values[1:][~np.isnan(values[1:])]
    if np.isnan(value):
        return Estimate(measure, None, items, reading=f"Undefined: {why_undefined}.")
    low = high = None
    if len(resampled) >= max(1, _LEAST_SHARE_DEFINED * (len(values) - 1)):
        low, high = np.percentile(resampled, [2.5, 97.5]).tolist()
    if not MEASURES[measure].corrects_for_chance:
        return Estimate(measure, value, items, low, high)
    return Estimate(measure, value, items, low, high, _grade(value), _reading(value, low))


def _grade(value: float) -> str:
    value = round(value, 9)
    return "good" if value > GOOD else "tentative" if value >= TENTATIVE else "low"


def _reading(value: float, low: float | None) -> str:
    grade = _grade(value)
    if grade == "low":
        return "No better than chance." if value <= 0 else "Too low to rely on."
    reading = "Good" if grade == "good" else "Enough for tentative conclusions only"
    if low is not None and _grade(low) != grade:
        return f"{reading}, but the interval reaches {_grade(low)} agreement."
    return f"{reading}."
