"""Plain columns: a word on each line, with its labels or span tags after tabs or spaces."""

import re
from dataclasses import replace
from itertools import pairwise

from app.formats.base import Dialect, Likeness, ReadOptions, Source, UnreadableBlocks
from app.formats.tabular import naming
from app.formats.tabular.layout import Layout, Sample, commonest, filled_width
from app.formats.tabular.notation import tabular_format
from app.formats.tabular.survey import COMMON_NOTATIONS, survey_plainly

_TAG = r"O|[BIESLUM](-.+)?"
_ROWS_THAT_SHOW_A_COLUMN = 5


def recognise(source: Source) -> Likeness:
    """Lines of equal width, with a column that looks like labels rather than like prose."""
    sample = Sample.glance(source.text)
    rows = [row for row in sample.rows if len(row) > 1]
    width = commonest(map(len, rows), 0)
    rows = [row for row in rows if len(row) == width]
    if not rows or 2 * len(rows) < len(sample.rows):
        return Likeness.NO
    columns = list(zip(*rows, strict=True))
    labelled = any(
        len(set(cells)) <= len(cells) / 2 or all(map(_looks_like_a_label, cells))
        for cells in columns[1:]
    )
    markup = sample.separator == " " and sample.mostly(0, r'[<{\["(].+', share=0.5)
    fits = (labelled or sample.separator == "\t" or sample.mostly(0, _TAG)) and not markup
    return Likeness.POSSIBLE if fits else Likeness.NO


def _looks_like_a_label(cell: str) -> bool:
    return cell == cell.upper() or bool(re.fullmatch(_TAG, cell))


def find_dialect(source: Source, options: ReadOptions) -> Dialect:
    sample = Sample.of(source.text)
    # A spreadsheet program may have put every cell in quotes
    quoted = sample.mostly(0, '".*"', share=1) and sample.mostly(1, '".*"', share=1)
    if quoted:
        sample = replace(sample, rows=[[cell[1:-1] for cell in row] for row in sample.rows])
    rows = [row for row in sample.rows if len(row) > 1]
    if not rows:
        cause = "No line here has a word and a label, with a tab or a space between them."
        raise UnreadableBlocks((0, 0, cause))
    width = commonest(map(len, rows), 0)
    least = min(width, max(2, commonest(map(filled_width, rows), 0)))
    skipped = []
    if _has_header(sample):
        header = sample.rows[0][: max(width, filled_width(sample.rows[0]))]
        found = naming.names_from_header(header) + [""] * (width - len(header))
        skipped.append(sample.lines[0].rstrip(" \t"))
        sample = Sample(sample.separator, sample.lines[1:], sample.rows[1:])
    else:
        found = [""] * width
    if found[0] == "id" and not sample.mostly(0, r"[\d.-]+"):
        found[0] = "_"
    if "word" not in found:
        for column, name in _placing_columns(sample, least).items():
            found[column] = name
    names = naming.settle_names(found, options.columns)
    return Layout(sample.separator, names, least, quoted=quoted, skipped=skipped).dialect()


def _has_header(sample: Sample) -> bool:
    """The first row has known headings, or stands out above a column of span tags."""
    first, *rest = sample.rows
    if naming.is_header(first):
        return True
    below = Sample(sample.separator, [], rest)
    unlike_the_rest = all(
        re.match(r"[^\W\d][^-]", cell) and all(row[column:][:1] != [cell] for row in rest)
        for column, cell in enumerate(first[1:], 1)
    )
    above_tags = any(below.mostly(column, _TAG, share=1) for column in range(1, len(first)))
    return unlike_the_rest and above_tags and len(rest) >= _ROWS_THAT_SHOW_A_COLUMN


def _placing_columns(sample: Sample, width: int) -> dict[int, str]:
    if width > 2 and _counts_up(sample, 0):
        return {0: "id", 1: "word"}
    # As in CoNLL-2012, where a document's name and a part number come first
    for column in range(1, min(3, width - 2)):
        if len(sample.rows) >= _ROWS_THAT_SHOW_A_COLUMN and _counts_up(sample, column):
            repeated = len({row[0] for row in sample.rows}) <= len(sample.rows) / 2
            if repeated and not sample.mostly(column + 1, _TAG):
                return dict.fromkeys(range(column + 1), "_") | {column + 1: "word"}
    if sample.mostly(0, _TAG, share=1) and not sample.mostly(width - 1, _TAG, share=0.5):
        return {width - 1: "word"} if len(sample.rows) >= _ROWS_THAT_SHOW_A_COLUMN else {0: "word"}
    return {0: "word"}


def _counts_up(sample: Sample, column: int) -> bool:
    """Whether a column is a running index, which may start again with each sentence."""
    if not sample.mostly(column, r"[0-9]{1,9}([-.][0-9]+)?", share=0.9):
        return False
    cells = (cell for row in sample.rows for cell in row[column : column + 1])
    numbers = [int(cell) for cell in cells if re.fullmatch("[0-9]{1,9}", cell)]
    steps = [now == before + 1 for before, now in pairwise(numbers)]
    return sum(steps) >= len(steps) / 2 and (any(steps) or numbers[:1] == [1])


FORMAT = tabular_format(
    "columns",
    "Plain columns",
    recognise,
    find_dialect,
    COMMON_NOTATIONS,
    survey=survey_plainly,
    preview=naming.preview,
)
