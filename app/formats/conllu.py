"""CoNLL-U, with CoNLL-U Plus and the older CoNLL-X."""

import re
from collections.abc import Sequence

from app.formats.base import Dialect, Likeness, ReadOptions, Source, Wanted
from app.formats.tabular.layout import Layout, Sample, commonest, first_lines
from app.formats.tabular.naming import settle_names
from app.formats.tabular.notation import tabular_format
from app.formats.tabular.survey import COMMON_NOTATIONS, Survey, dialects, to_look_at

COLUMNS = ["id", "word", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc"]
_HEAD, _DEPREL = COLUMNS.index("head"), COLUMNS.index("deprel")
_DECLARATION = re.compile(r"#\s*global\.columns\s*=(.*)")


def recognise(source: Source) -> Likeness:
    if _declared(source.text):
        return Likeness.LIKELY
    sample = Sample.of(source.text)
    fits = (
        (sample.width >= len(COLUMNS) or sample.width == _DEPREL + 1)
        and sample.mostly(0, r"\d+([-.]\d+)?", share=0.5)
        and sample.mostly(_HEAD, r"\d+|_", share=0.5)
        and not sample.mostly(_DEPREL, r"\d*")
    )
    return Likeness.LIKELY if fits else Likeness.NO


def find_dialect(source: Source, options: ReadOptions) -> Dialect:
    sample = Sample.of(source.text)
    names = _declared(source.text) or _usual_columns(sample)
    layout = Layout(sample.separator, settle_names(names, ()), len(names))
    return layout.dialect(root=root_label(sample, layout))


def _declared(text: str) -> list[str]:
    found = next(filter(None, map(_DECLARATION.match, first_lines(text[:5000])[:5])), None)
    standard = {"form": "word", "upostag": "upos", "xpostag": "xpos"}
    standard |= {name: name for name in COLUMNS}
    return [standard.get(name.lower(), name) for name in found[1].split()] if found else []


def _usual_columns(sample: Sample) -> list[str]:
    width = sample.width
    if width == _DEPREL + 1 and all(len(row) < len(COLUMNS) for row in sample.rows):
        return COLUMNS[:width]
    return COLUMNS + [""] * (width - len(COLUMNS))


def root_label(sample: Sample, layout: Layout) -> str | None:
    """`root` in UD, `ROOT` in some older treebanks, and None where any label may hang on 0."""
    head, deprel = layout.column("head"), layout.column("deprel")
    if head is None or deprel is None:
        return None
    whole = (row for row in sample.rows if len(row) > max(head, deprel))
    labels = [row[deprel] for row in whole if row[head] == "0"]
    named = [label for label in labels if label.lower() == "root"]
    return commonest(named, "root") if 2 * len(named) >= len(labels) else None


def survey(files: Sequence[Sequence[str]], dialect: Dialect, wanted: Wanted) -> list[Dialect]:
    layout = Layout.of(dialect)
    return dialects(Survey.of(files, layout, to_look_at(layout, wanted)), dialect)


FORMAT = tabular_format(
    "conllu", "CoNLL-U", recognise, find_dialect, COMMON_NOTATIONS, survey=survey
)
