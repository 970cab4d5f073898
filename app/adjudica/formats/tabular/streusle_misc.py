"""Expressions and supersenses in MISC, as STREUSLE 5 has them."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
import polars as pl

from adjudica.corpus.edits import Edit
from adjudica.formats.coded import Coded, Integers, Mask
from adjudica.formats.tabular import lexicon
from adjudica.formats.tabular.expression_edits import edited
from adjudica.formats.tabular.expressions import (
    STRONG,
    WEAK,
    Expressions,
    Groups,
    Words,
    has_function,
)
from adjudica.formats.tabular.grid import Grid
from adjudica.formats.tabular.keyed import Keyed
from adjudica.formats.tabular.notation import Field, Found, Notation, Problems
from adjudica.formats.tabular.sheet import Sheet
from adjudica.formats.tabular.survey import Survey

_SENSE, _SCENE, _CODING = "Supersense", "Supersense[scene]", "Supersense[coding]"
_WEAK = "[weak]"
_EXPRESSION_KEYS = [
    f"MWE{name}{kind}" for name in ("Cat", "Lemma", "Len", "String") for kind in ("", _WEAK)
]
KEYS = (_SENSE, _SCENE, _CODING, *_EXPRESSION_KEYS)

_GAP = re.compile("<([0-9]{1,5})>")
_Cells = Callable[[str], Coded]


def field_for(survey: Survey, for_edits: bool) -> Field | None:
    """None where MISC has none of STREUSLE's keys."""
    if not {"misc", "lemma", "upos"} <= survey.cells.keys():
        return None
    keyed = Keyed(survey.cells["misc"])
    if not keyed.counts().keys() & {_SENSE, _SCENE, "MWELen"}:
        return None
    proposals: lexicon.Proposals = {}
    if for_edits:
        expressions = Expressions.of(_groups(keyed.cells, survey.opens)[0])
        columns = (survey.cells["lemma"], survey.cells["upos"], keyed.cells("MWECat"))
        proposals = lexicon.commonest_entries(expressions, *(own.listed() for own in columns))
    columns_at = {name: survey.layout.column(name) for name in ("misc", "lemma", "upos")}
    return STREUSLE_MISC.field("mwe", "supersense", "function", proposals=proposals, **columns_at)


def _groups(cells: _Cells, opens: Mask) -> tuple[Groups, Integers]:
    """Also the words whose expression does not fit into their sentence."""
    strong, strong_misfits = _firsts(cells, opens, "")
    weak, weak_misfits = _firsts(cells, opens, _WEAK)
    plain = cells(_SENSE)
    function = plain.map(lambda label: label if has_function(label) else "")
    senses = {
        "supersense": _either(cells(_SCENE), plain),
        "function": _either(cells(_CODING), function),
    }
    return Groups.joining(strong, weak, senses), np.array(strong_misfits + weak_misfits, int)


def _either(first: Coded, second: Coded) -> Coded:
    codes = np.where(first.where(bool), first.codes, second.codes + len(first.values))
    return Coded(codes, pl.concat([first.values, second.values]))


def _firsts(cells: _Cells, opens: Mask, kind: str) -> tuple[Integers, list[int]]:
    lengths, lemmas = cells(f"MWELen{kind}"), cells(f"MWELemma{kind}")
    sentences, firsts, misfits = np.cumsum(opens), np.arange(len(opens)), []
    for first in np.flatnonzero(lengths.where(bool)).tolist():
        length = lengths.strings[lengths.codes[first]]
        last = first + int(length) - 1 if re.fullmatch("[0-9]{1,5}", length) else first
        if not first < last < len(opens) or sentences[last] != sentences[first]:
            misfits.append(first)
            continue
        gaps = _gaps(lemmas.strings[lemmas.codes[first]])
        words = [place for place in range(first, last + 1) if place - first not in gaps]
        if words[:1] == [first] and (firsts[words] == words).all():
            firsts[words] = first
        else:
            misfits.append(first)
    return firsts, misfits


def _gaps(lemma: str) -> set[int]:
    """In `pick <2> up`, the offsets 1 and 2."""
    gaps: set[int] = set()
    offset = 0
    for part in lemma.split(" "):
        size = int(gap[1]) if (gap := _GAP.fullmatch(part)) else 0
        gaps.update(range(offset, offset + size))
        offset += size or 1
    return gaps


def _read(grid: Grid, field: Field) -> Found:
    groups, misfits = _groups(lambda key: grid.cells(field["misc"], key), grid.opens)

    def problems() -> Problems:
        return [*groups.problems(), (misfits, "MWELen does not fit the words that follow.")]

    return Found(groups.occurrences((STRONG, WEAK)), problems)


def _write(sheet: Sheet, field: Field, edits: Sequence[Edit]) -> None:
    misc, grid = field["misc"], sheet.grid
    before = Expressions.of(_groups(lambda key: grid.cells(misc, key), grid.opens)[0])
    after = edited(before, edits)
    old_categories = sheet.column(misc, "MWECat")
    categories = list(old_categories)
    for words in lexicon.new_units(before, after):
        proposed = lexicon.propose(sheet, field, words, after)
        categories[words[0]] = proposed or _category(after, words, sheet, field)
    old = _spell(before, old_categories, sheet.as_it_was(field["lemma"]), sheet)
    new = _spell(after, categories, sheet.column(field["lemma"]), sheet)
    for place, (was, now) in enumerate(zip(old, new, strict=True)):
        for key in KEYS:
            if was.get(key) != now.get(key):
                sheet.put(place, misc, now.get(key, ""), key)
    lexicon.rewrite_comment(sheet, before, after)


def _category(after: Expressions, words: Words, sheet: Sheet, field: Field) -> str:
    """For an expression unlike any in the corpus: by its supersense, or by its last word."""
    by_sense = {"n.": "N", "v.": "V.VID", "p.": "P"}
    sense = after.senses["supersense"][words[0]]
    return by_sense.get(sense[:2]) or sheet.cell(words[-1], field["upos"])


def _spell(
    expressions: Expressions, categories: list[str], lemmas: list[str], sheet: Sheet
) -> list[dict[str, str]]:
    columns = sheet.grid.layout.columns
    forms = sheet.column(columns.index("word"))
    rows = [
        {_SENSE: scene} if function in (scene, "") else {_SCENE: scene, _CODING: function}
        for scene, function in zip(*expressions.senses.values(), strict=True)
    ]
    for kind, own in (("", expressions.strong), (_WEAK, expressions.weak)):
        for words in own:
            first, lemma, string = words[0], _with_gaps(words, lemmas), _with_gaps(words, forms)
            weak_category = sheet.cell(first, columns.index("misc"), f"MWECat{_WEAK}")
            rows[first] |= {
                f"MWECat{kind}": weak_category if kind else categories[first],
                f"MWELemma{kind}": lemma,
                f"MWELen{kind}": str(words[-1] - first + 1),
                f"MWEString{kind}": "" if string.lower() == lemma.lower() else string,
            }
    return rows


def _with_gaps(words: Words, texts: list[str]) -> str:
    parts = [texts[words[0]]]
    for left, right in pairwise(words):
        parts += [f"<{right - left - 1}>"] * (right > left + 1) + [texts[right]]
    # Where there is a gap, every word must stay, or the gap would seem to be elsewhere
    gapless = len(parts) == len(words)
    return " ".join(part for part in parts if not (gapless and part == "_")) or "_"


STREUSLE_MISC = Notation("streusle", _read, _write, follows=("lemma",))
