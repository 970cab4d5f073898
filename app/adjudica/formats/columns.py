"""Plain columns: a word on each line, with its labels or span tags after tabs or spaces."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from adjudica.formats.base import Dialect, Likeness, ReadOptions, Source, UnreadableBlocks
from adjudica.formats.tabular import naming
from adjudica.formats.tabular.layout import (
    Layout,
    Sample,
    are_sentences,
    cells_of,
    commonest,
    filled_width,
    first_lines,
    pieces_between_blank_lines,
)
from adjudica.formats.tabular.notation import tabular_format
from adjudica.formats.tabular.starred import STARRED_CELL
from adjudica.formats.tabular.survey import COMMON_NOTATIONS, survey_plainly

_TAG = r"O|[BIESLUM](-.+)?"
_FIGURE = re.compile(r"\d[\d.,]*%?")
_ROWS_THAT_SHOW_A_COLUMN = 5
_CONLL_2012 = ["_", "_", "_", "word", "pos", "_", "_", "_", "_", "_", "entity"]


def recognise(source: Source) -> Likeness:
    """Lines of equal width, with a column that looks like labels rather than like prose."""
    sample = Sample.glance(source.text)
    if _is_conll_2012(sample):
        return Likeness.LIKELY
    rows = [row for row in sample.rows if len(row) > 1]
    width = commonest(map(len, rows), 0)
    rows = [row for row in rows if len(row) == width]
    if not rows or 2 * len(rows) < len(sample.rows):
        return Likeness.NO
    columns = list(zip(*rows, strict=True))
    if any(map(are_sentences, columns[:2])) or _is_inventory(rows, source.text):
        return Likeness.NO
    if sample.separator == "\t":
        return Likeness.POSSIBLE
    labelled = any(map(_are_labels, columns[1:])) or sample.mostly(0, _TAG)
    lists = 2 * sum(',"[' in line for line in sample.lines) > len(sample.lines)
    markup = lists or sample.mostly(0, r'[<{\["(].+', share=0.5)
    return Likeness.POSSIBLE if labelled and not markup else Likeness.NO


def _is_conll_2012(sample: Sample) -> bool:
    """It has a piece of a tree, then entities, then one more column for each predicate."""
    return sample.mostly(10, STARRED_CELL) and sample.mostly(5, r"[^*]*\*\)*", share=0.9)


def _is_inventory(rows: list[list[str]], text: str) -> bool:
    """A list of labels or words, each once and with figures, that is not cut into sentences."""
    columns = list(zip(*rows[1:], strict=True))
    names = [cells for cells in columns if not all(map(_FIGURE.fullmatch, cells))]
    if len(names) != 1 or len(set(names[0])) < len(names[0]):
        return False
    return pieces_between_blank_lines(text) == 1


def _are_labels(cells: Sequence[str]) -> bool:
    repeat = len(cells) >= _ROWS_THAT_SHOW_A_COLUMN and len(set(cells)) <= len(cells) / 2
    capitals = all(cell == cell.upper() or re.fullmatch(_TAG, cell) for cell in cells)
    return repeat or (capitals and any(re.search(r"\w", cell) for cell in cells))


def find_dialect(source: Source, options: ReadOptions) -> Dialect:
    sample = Sample.of(source.text)
    if _is_conll_2012(sample):
        names = naming.settle_names(_CONLL_2012, options.columns)
        return Layout(sample.separator, names, len(names), ragged=True).dialect()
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
    if _has_title(sample, source.text):
        skipped.append(sample.lines[0].rstrip(" \t"))
        sample = sample.below_first()
    if _has_header(sample):
        header = sample.rows[0][: max(width, filled_width(sample.rows[0]))]
        found = naming.names_from_header(header) + [""] * (width - len(header))
        skipped.append(sample.lines[0].rstrip(" \t"))
        sample = sample.below_first()
    else:
        found = [""] * width
    if found[0] == "id" and not sample.mostly(0, r"[\d.-]+"):
        found[0] = "_"
    if "word" not in found:
        for column, name in _placing_columns(sample, least, source.text).items():
            found[column] = name
    else:
        found = naming.with_numbering(found, sample.rows, source.text)
    names = naming.settle_names(found, options.columns)
    return Layout(sample.separator, names, least, quoted=quoted, skipped=skipped).dialect()


def _has_title(sample: Sample, text: str) -> bool:
    """The first row alone has a single cell, and is more than a word that lacks its label."""
    first, *rest = sample.rows
    if filled_width(first) != 1 or min(map(filled_width, rest), default=0) < 2:
        return False
    stands_apart = not first_lines(text, 2)[-1].strip(" \t")
    return sample.separator == "\t" and (" " in first[0] or len(first) > 2 or stands_apart)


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


def _placing_columns(sample: Sample, width: int, text: str) -> dict[int, str]:
    if width > 2 and _counts_up(sample, 0):
        return {0: "id", 1: "word"}
    numbered = naming.what_is_numbered(sample.rows, text) if width > 2 else None
    numbering = {0: numbered} if numbered else {}
    # A document's name and a part number may stand before the index
    for column in range(1, min(3, width - 2)):
        if len(sample.rows) >= _ROWS_THAT_SHOW_A_COLUMN and _counts_up(sample, column):
            repeated = len({row[0] for row in sample.rows}) <= len(sample.rows) / 2
            if repeated and not sample.mostly(column + 1, _TAG):
                return dict.fromkeys(range(column + 1), "_") | numbering | {column + 1: "word"}
    if numbered:
        return numbering | {1: "word"}
    if sample.mostly(0, _TAG, share=1) and not sample.mostly(width - 1, _TAG, share=0.5):
        return {width - 1: "word"} if len(sample.rows) >= _ROWS_THAT_SHOW_A_COLUMN else {0: "word"}
    return {0: "word"}


def _counts_up(sample: Sample, column: int) -> bool:
    """Whether a column is a running index, which may start again with each sentence."""
    if not sample.mostly(column, r"[0-9]{1,9}([-.][0-9]+)?", share=0.9):
        return False
    cells = cells_of(sample.rows, column)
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
