"""Expressions and supersenses in MISC, as STREUSLE 5 has them."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
import polars as pl

from adjudica.corpus.edits import Edit
from adjudica.corpus.errors import Refused
from adjudica.formats.coded import Coded, Integers, Mask
from adjudica.formats.tabular import lexicon
from adjudica.formats.tabular.entries import FOLLOWED_LAYERS, Entries, words_of
from adjudica.formats.tabular.expression_edits import edited
from adjudica.formats.tabular.expressions import (
    STRONG,
    WEAK,
    Expressions,
    Groups,
    Words,
    has_gap,
)
from adjudica.formats.tabular.grid import Grid
from adjudica.formats.tabular.keyed import Keyed
from adjudica.formats.tabular.mwe_comment import has_comment, rewrite_comment
from adjudica.formats.tabular.notation import Field, Found, Notation, Problems
from adjudica.formats.tabular.sheet import Sheet
from adjudica.formats.tabular.streusle_rules import Word
from adjudica.formats.tabular.supersenses import has_function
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
    surveyed: Field = {"proposals": {}}
    if for_edits:
        expressions = Expressions.of(_groups(keyed.cells, survey.opens)[0])
        columns = (survey.cells["lemma"], survey.cells["upos"], keyed.cells("MWECat"))
        surveyed = lexicon.survey(expressions, *(own.listed() for own in columns))
    misc = survey.layout.column("misc")
    return STREUSLE_MISC.field("mwe", "supersense", "function", misc=misc, **surveyed)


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
    old_words, words = words_of(sheet)
    if causes := sorted(_unspellable(after, words) - _unspellable(before, old_words)):
        raise Refused(causes[0])
    entries = Entries(field, infers_categories=True, strict=_is_streusle(sheet, before))
    old_categories = sheet.column(misc, "MWECat")
    categories = entries.settle(sheet, before, after, old_categories, {})
    old_weak = {own: sheet.cell(own[0], misc, f"MWECat{_WEAK}") for own in before.weak}
    weak = {own: old_weak.get(after.origin(own), "") for own in after.weak}
    old = _spell(before, old_categories, old_weak, old_words)
    new = _spell(after, categories, weak, words)
    for place, (was, now) in enumerate(zip(old, new, strict=True)):
        for key in KEYS:
            if was.get(key) != now.get(key):
                sheet.put(place, misc, now.get(key, ""), key)
    rewrite_comment(sheet, before, after)


def _is_streusle(sheet: Sheet, expressions: Expressions) -> bool:
    """A treebank may have these keys in only some of its sentences, or only for prepositions."""
    labels = expressions.senses["supersense"]
    return has_comment(sheet) or any(label.startswith(("n.", "v.")) for label in labels)


def _unspellable(expressions: Expressions, words: list[Word]) -> set[str]:
    """Why MWELemma or MWEString would not show which words an expression has."""
    causes = set()
    for places in expressions.strong | expressions.weak:
        hides_gap = places in expressions.strong and has_gap(places)
        for form, lemma, *_ in (words[place] for place in places):
            if any(re.search(r"\s", text) or _GAP.fullmatch(text) for text in (form, lemma)):
                causes.add(
                    f"'{form}': In an MWE, no word or lemma can have a space or be like <2>."
                )
            if lemma == "_" and hides_gap:
                causes.add(f"'{form}': In a strong MWE with a gap, every word needs a lemma.")
    return causes


def _spell(
    expressions: Expressions,
    categories: list[str],
    weak_categories: dict[Words, str],
    words: list[Word],
) -> list[dict[str, str]]:
    """STREUSLE's keys of each word."""
    forms, lemmas = [word.form for word in words], [word.lemma for word in words]
    rows = [
        {_SENSE: scene} if function in (scene, "") else {_SCENE: scene, _CODING: function}
        for scene, function in zip(*expressions.senses.values(), strict=True)
    ]
    strong_categories = {places: categories[places[0]] for places in expressions.strong}
    for kind, own in (("", strong_categories), (_WEAK, weak_categories)):
        for places, category in own.items():
            lemma, string = _with_gaps(places, lemmas), _with_gaps(places, forms)
            if kind != _WEAK and not has_gap(places):
                # The later parts of a word that was typed with a space have no lemma
                lemma = " ".join(lemmas[n] for n in places if lemmas[n] != "_") or "_"
            rows[places[0]] |= {
                f"MWECat{kind}": category,
                f"MWELemma{kind}": lemma,
                f"MWELen{kind}": str(places[-1] - places[0] + 1),
                f"MWEString{kind}": "" if string.lower() == lemma.lower() else string,
            }
    return rows


def _with_gaps(places: Words, texts: list[str]) -> str:
    parts = [texts[places[0]]]
    for left, right in pairwise(places):
        if right > left + 1:
            parts.append(f"<{right - left - 1}>")
        parts.append(texts[right])
    return " ".join(parts)


STREUSLE_MISC = Notation("streusle", _read, _write, follows=FOLLOWED_LAYERS)
