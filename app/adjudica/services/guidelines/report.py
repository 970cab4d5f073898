"""The guidelines, verdicts and counts of a corpus as one Markdown document."""

import re
from collections import Counter
from collections.abc import Iterator

from adjudica.corpus.words import running_text
from adjudica.services.corpora import OpenCorpus
from adjudica.services.guidelines.notes import Guideline, guidelines_of
from adjudica.services.guidelines.pins import Example
from adjudica.services.judgments.verdicts import Judgment, Standing, current_verdicts
from adjudica.services.review.counts import current_census, label_counts
from adjudica.services.review.pairs import types_with_both
from adjudica.services.tables import current_tables

_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#$@]|:(?=\S)|(?<=www)\.|^[-+=]|(?<=\d)[.)](?=\s|$)", re.I)
"""What Markdown could read as emphasis, a link, HTML, a table's cell, or the start of a block."""


def markdown_report(corpus: OpenCorpus) -> str:
    guidelines = guidelines_of(corpus)
    parts = [
        f"# Guidelines for {as_text(corpus.name)}",
        f"{corpus.edition.words:,} words, at revision {corpus.revision}.",
    ]
    layers = current_tables(corpus).layers
    for layer in dict.fromkeys([*layers, *(one.layer for one in guidelines)]):
        own = [one for one in guidelines if one.layer == layer]
        verdicts = [
            one for one in current_verdicts(corpus, layer).values() if one.value or one.note
        ]
        if own or verdicts:
            parts.append(f"## {as_text(layer)}")
        for guideline in own:
            parts.append("### " + " or ".join(map(as_text, guideline.labels)))
            if layer in layers:
                parts.append(_counts(corpus, guideline))
            parts += _guideline(guideline)
        if verdicts:
            parts += _verdicts(corpus, layer, verdicts)
    return "\n\n".join(parts) + "\n"


def as_text(text: str) -> str:
    """Put text on one line, and escape it so that a Markdown reader shows it as it is."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _counts(corpus: OpenCorpus, guideline: Guideline) -> str:
    counts = {one.label: one.count for one in label_counts(corpus, guideline.layer)}
    listed = [f"{as_text(one)} {counts[one]:,}" for one in guideline.labels if one in counts]
    text = f"Occurrences: {', '.join(listed) or 'none'}."
    if len(guideline.labels) == 2:
        both = types_with_both(corpus, guideline.layer, *guideline.labels)
        text += f" Types with both labels: {both:,}."
    return text


def _guideline(guideline: Guideline) -> Iterator[str]:
    yield from (as_text(line) for line in guideline.note.split("\n") if line.strip())
    if guideline.examples:
        yield "\n".join(map(_example, guideline.examples))


def _example(example: Example) -> str:
    """With the label and the place that it has now."""
    sentence = running_text(
        f"<mark>{as_text(piece)}</mark>" if number % 2 else as_text(piece)
        for number, piece in enumerate(example.pieces)
        if piece
    )
    label = example.label_now or example.label
    remark = example.place_now or "no longer in the corpus"
    if label != example.label:
        remark += f"; pinned as {example.label}, and corrected since"
    return f"- {as_text(label)}: {sentence} ({as_text(remark)})"


def _verdicts(corpus: OpenCorpus, layer: str, verdicts: list[Standing]) -> list[str]:
    totals = Counter(one.value for one in verdicts)
    rows = current_census(corpus, layer).of_types([one.type for one in verdicts])
    counts = rows.drop_nulls("compared").group_by("type", "label").len()
    labels: dict[str, list[str]] = {}
    for text, label, count in counts.sort("len", "label", descending=[True, False]).iter_rows():
        labels.setdefault(text, []).append(f"{label} {count:,}")
    table: list[tuple[str, ...]] = [("type", "verdict", "labels now", "note"), ("---",) * 4]
    table += [
        tuple(
            map(as_text, (one.type, one.value or "", ", ".join(labels.get(one.type, ())), one.note))
        )
        for one in sorted(verdicts, key=lambda one: one.type)
    ]
    return [
        "### Verdicts",
        ", ".join(f"{value}: {totals[value]:,}" for value in Judgment).capitalize() + ".",
        "\n".join(f"| {' | '.join(cells)} |" for cells in table),
    ]
