"""The 9-column tags of STREUSLE 2 and 3 and of DiMSUM."""

from collections.abc import Sequence

import numpy as np

from adjudica.corpus.edits import Edit
from adjudica.corpus.errors import Refused
from adjudica.formats.base import Dialect, Likeness, ReadOptions, Source, Wanted
from adjudica.formats.coded import Integers
from adjudica.formats.tabular.expression_edits import edited
from adjudica.formats.tabular.expressions import MARKS, STRONG, WEAK, Expressions, Groups
from adjudica.formats.tabular.grid import Grid
from adjudica.formats.tabular.labels import LABELS
from adjudica.formats.tabular.layout import Layout, Sample
from adjudica.formats.tabular.notation import Field, Found, Notation, Problems, tabular_format
from adjudica.formats.tabular.sheet import Sheet
from adjudica.formats.tabular.survey import Survey

_COLUMNS = ["id", "word", "lemma", "pos", "tag", "parent", "strength", "label", "sentence"]
_LEMMA, _POS, _TAG, _PARENT, _STRENGTH, _LABEL = range(2, 8)
_ROLES = (set("Oo"), set("Bb"), set("IiĪīĨĩ"))
_ACCENTED = {("I", STRONG): "Ī", ("i", STRONG): "ī", ("I", WEAK): "Ĩ", ("i", WEAK): "ĩ"}


def recognise(source: Source) -> Likeness:
    sample = Sample.glance(source.text)
    fits = (
        sample.separator == "\t"
        and sample.width <= len(_COLUMNS)
        and sample.mostly(0, r"\d+")
        and sample.mostly(_TAG, "[OoBbIiĪīĨĩ][\u0303\u0304]?(-.*)?")
        and sample.mostly(_PARENT, r"\d+")
    )
    return Likeness.LIKELY if fits else Likeness.NO


def find_dialect(source: Source, options: ReadOptions) -> Dialect:
    # An editor that trims lines leaves fewer cells where the last ones are empty
    named = Sample.glance(source.text).width == len(_COLUMNS)
    return Layout("\t", _COLUMNS, least=len(_COLUMNS) if named else _PARENT + 1).dialect()


def survey(files: Sequence[Sequence[str]], dialect: Dialect, wanted: Wanted) -> list[Dialect]:
    cells = Survey.of(files, Layout.of(dialect), ("tag", "strength")).cells
    letters = {tag[:1] for tag in cells["tag"].strings}
    labelled = any("-" in tag for tag in cells["tag"].strings)
    accented = bool(letters & set("ĪīĨĩ")) or (labelled and "I" not in letters)
    marked = any(cells["strength"].strings) or (accented and not letters & set("ĪīĨĩ"))
    fields = [
        _EXPRESSIONS.field(
            "mwe", "supersense", labelled=labelled, accented=accented, marked=marked
        ),
        LABELS.field("pos", column=_POS),
        LABELS.field("lemma", column=_LEMMA),
    ]
    return [{**dialect, "fields": fields}] * len(files)


def _groups(grid: Grid) -> tuple[Groups, Integers]:
    """Also each word's parent, or itself."""
    tokens = np.arange(grid.size)
    parents = grid.find(tokens, grid.numbers(_PARENT))
    parents = np.where((parents >= 0) & (parents < tokens), parents, tokens)
    weak = grid.cells(_STRENGTH).where("~".__eq__) | grid.cells(_TAG).where(_is_weak)
    strong = _follow(np.where(weak, tokens, parents))
    return Groups(strong, _follow(parents), {"supersense": grid.cells(_LABEL)}), parents


def _is_weak(tag: str) -> bool:
    return tag.startswith(("Ĩ", "ĩ"))


def _follow(parents: Integers) -> Integers:
    while not np.array_equal(further := parents[parents], parents):
        parents = further
    return parents


def _read(grid: Grid, field: Field) -> Found:
    groups, parents = _groups(grid)
    occurrences = groups.occurrences(_strengths(field))
    return Found(occurrences, lambda: groups.problems() + _problems(grid, field, groups, parents))


def _strengths(field: Field) -> tuple[str, ...]:
    return (STRONG, WEAK) if field["accented"] or field["marked"] else (STRONG,)


def _problems(grid: Grid, field: Field, groups: Groups, parents: Integers) -> Problems:
    tags, tokens = grid.cells(_TAG), np.arange(grid.size)
    linked = parents != tokens
    begins = ~linked & (np.bincount(groups.weak, minlength=grid.size) > 1)
    role = tags.numbers(lambda tag: next((n for n, own in enumerate(_ROLES) if tag[:1] in own), -1))
    wrong = (role != begins + 2 * linked) | (~linked & (grid.numbers(_PARENT) > 0))
    problems: Problems = [
        (np.flatnonzero(wrong), "This word's tag and the parent offsets disagree.")
    ]
    if field["labelled"]:
        appended = tags.map(lambda tag: tag.partition("-")[2])
        differs = ~appended.equals(grid.cells(_LABEL))
        problems.append((np.flatnonzero(differs), "The tag ends in another label than column 8."))
    return problems


def _write(sheet: Sheet, field: Field, edits: Sequence[Edit]) -> None:
    before = Expressions.of(_groups(sheet.grid)[0])
    after = edited(before, edits)
    if after.weak - before.weak and WEAK not in _strengths(field):
        raise Refused("This file has strong expressions only.")
    sheet.put_changes(_spell(before, sheet, field), _spell(after, sheet, field))


def _spell(expressions: Expressions, sheet: Sheet, field: Field) -> list[dict[int, str]]:
    """Columns 5 to 8 of each word."""
    rows = []
    labels = expressions.senses["supersense"]
    for (letter, strength, parent), label in zip(expressions.links(), labels, strict=True):
        tag = _ACCENTED.get((letter, strength), letter) if field["accented"] else letter
        rows.append(
            {
                _TAG: f"{tag}-{label}" if label and field["labelled"] else tag,
                _PARENT: "0" if parent is None else str(sheet.grid.index[parent]),
                _STRENGTH: MARKS[strength] if field["marked"] else "",
                _LABEL: label,
            }
        )
    return rows


_EXPRESSIONS = Notation("expressions", _read, _write)

FORMAT = tabular_format(
    "tags",
    "STREUSLE and DiMSUM tags",
    recognise,
    find_dialect,
    (_EXPRESSIONS, LABELS),
    survey=survey,
)
