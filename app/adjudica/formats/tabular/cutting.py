"""Cutting a file with one word on each line into blocks.

A block is a sentence, with the comments above it and the blank lines below.
"""

import re
from collections.abc import Sequence

import numpy as np

from adjudica.formats.base import Dialect
from adjudica.formats.coded import Mask
from adjudica.formats.splicing import cut_at
from adjudica.formats.tabular.grid import Grid
from adjudica.formats.tabular.layout import DOCUMENT_START, Layout


def cut(text: str, dialect: Dialect) -> list[str]:
    layout = Layout.of(dialect)
    names_sentences = "sentence" in layout.columns or "document" in layout.columns
    if names_sentences or layout.quoted or DOCUMENT_START in text:
        return cut_at(text, _ends_by_cells(text, layout)) or [""]
    return cut_at(text, _ends_by_blank_lines(text, layout)) or [""]


def _ends_by_blank_lines(text: str, layout: Layout) -> list[int]:
    """Where only blank lines end a sentence, few lines have to be split into cells.

    They end one if the lines above have a word, and usually the very last of those is one.
    """
    gaps = list(re.finditer(f"\n(?:\ufeff?[ \t\r{layout.separator}]*+\n)++", text))
    ends = [gap.end() for gap in gaps] + [len(text)]
    stops = [gap.start() for gap in gaps] + [len(text)]
    worded = _have_words([text[text.rfind("\n", 0, stop) + 1 : stop] for stop in stops], layout)
    unsure = np.flatnonzero(~worded)
    worded[unsure] = _have_words([text[ends[n - 1] if n else 0 : ends[n]] for n in unsure], layout)
    return [ends[n] for n in np.flatnonzero(worded)[:-1]]


def _have_words(texts: Sequence[str], layout: Layout) -> Mask:
    return np.isin(np.arange(len(texts)), Grid(texts, layout).block if texts else [])


def _ends_by_cells(text: str, layout: Layout) -> list[int]:
    grid = Grid([text], layout)
    starts = grid.sentence_starts[1:]
    below, first = grid.line[starts - 1] + 1, grid.line[starts]
    blank = np.append(np.flatnonzero(grid.blank_lines), len(grid.blank_lines))
    filled = np.flatnonzero(~grid.blank_lines)
    # An empty node or a comment may stand between the last word and the blank line
    gap = blank[np.searchsorted(blank, below)]
    cuts = filled[np.searchsorted(filled, np.where(gap < first, gap, below))]
    return grid.lines.character_offsets(grid.lines.beginnings[cuts])
