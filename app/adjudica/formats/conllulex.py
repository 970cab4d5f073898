"""CoNLL-U-Lex, the format of STREUSLE 4: CoNLL-U and nine columns of lexical semantics."""

from collections.abc import Callable, Sequence

import numpy as np

from adjudica.corpus.edits import Edit
from adjudica.corpus.errors import Refused
from adjudica.corpus.layers import Kind, Layer
from adjudica.formats import conllu
from adjudica.formats.base import Dialect, Likeness, ReadOptions, Source, Wanted
from adjudica.formats.coded import Coded, Integers, Mask, token_table
from adjudica.formats.tabular import lexicon
from adjudica.formats.tabular.expression_edits import edited
from adjudica.formats.tabular.expressions import MARKS, STRONG, WEAK, Expressions, Groups, Words
from adjudica.formats.tabular.grid import Grid
from adjudica.formats.tabular.labels import the_word
from adjudica.formats.tabular.layout import Layout, Sample
from adjudica.formats.tabular.notation import Field, Found, Notation, Problems, tabular_format
from adjudica.formats.tabular.sheet import Sheet
from adjudica.formats.tabular.survey import COMMON_NOTATIONS, Survey, dialects, to_look_at

_OWN = ["smwe", "lexcat", "lexlemma", "ss", "ss2", "wmwe", "wcat", "wlemma", "lextag"]
_COLUMNS = conllu.COLUMNS + _OWN
_SMWE, _LEXCAT, _LEXLEMMA, _SS, _SS2, _WMWE, _WCAT, _WLEMMA, _LEXTAG = range(10, 19)
_LEMMA, _UPOS = _COLUMNS.index("lemma"), _COLUMNS.index("upos")
_LEXCATS = Layer("lexcat", Kind.TOKEN)
_LAYERS = ("mwe", "supersense", "function", _LEXCATS.name)


def recognise(source: Source) -> Likeness:
    sample = Sample.glance(source.text)
    fits = (
        sample.width == len(_COLUMNS)
        and sample.mostly(_SMWE, r"_|\d+:\d+")
        and sample.mostly(_LEXTAG, r"[OoBbIi][_~]?(-.*)?|_")
        and sample.mostly(_LEXLEMMA, "(?!_$).+", share=0.1)
    )
    return Likeness.CERTAIN if fits else Likeness.NO


def find_dialect(source: Source, options: ReadOptions) -> Dialect:
    return Layout("\t", _COLUMNS, len(_COLUMNS)).dialect(root="root")


def survey(files: Sequence[Sequence[str]], dialect: Dialect, wanted: Wanted) -> list[Dialect]:
    layout = Layout.of(dialect)
    for_edits = ("lemma", "upos", "smwe", "lexcat", "ss", "ss2") if wanted is None else ()
    found = Survey.of(files, layout, [*to_look_at(layout, wanted, _OWN), *for_edits])
    proposals: lexicon.Proposals = {}
    if for_edits:
        groups = _groups(lambda column: found.cells[_COLUMNS[column]], found.opens, weak=_SMWE)
        columns = (found.cells[name].listed() for name in ("lemma", "upos", "lexcat"))
        proposals = lexicon.commonest_entries(Expressions.of(groups), *columns)
    own = _LEXICAL.field(*_LAYERS, lemma=_LEMMA, upos=_UPOS, proposals=proposals)
    return dialects(found, dialect, [own], claimed=_OWN)


def _groups(cells: Callable[[int], Coded], opens: Mask, weak: int = _WMWE) -> Groups:
    sentences = np.cumsum(opens, dtype=np.int64)
    senses = {"supersense": _without_blanks(cells(_SS)), "function": _without_blanks(cells(_SS2))}
    return Groups.joining(_firsts(cells(_SMWE), sentences), _firsts(cells(weak), sentences), senses)


def _without_blanks(cells: Coded) -> Coded:
    return cells.map(lambda cell: "" if cell == "_" else cell)


def _firsts(cells: Coded, sentences: Integers) -> Integers:
    """For each word, the first of its sentence with the same number before the colon."""
    numbers = cells.map(lambda cell: cell.partition(":")[0])
    members = np.flatnonzero(cells.where(lambda cell: ":" in cell))
    keys = (sentences[members] << 32) + numbers.codes[members]
    _, first, group = np.unique(keys, return_index=True, return_inverse=True)
    firsts = np.arange(len(sentences))
    firsts[members] = members[first][group]
    return firsts


def _read(grid: Grid, field: Field) -> Found:
    groups = _groups(grid.cells, grid.opens)
    lexcats = grid.cells(_LEXCAT)
    named = np.flatnonzero(lexcats.where(lambda cell: cell not in ("_", "")))
    occurrences = groups.occurrences((STRONG, WEAK))
    occurrences[_LEXCATS] = token_table(named, lexcats.labels(named))
    return Found(occurrences, lambda: groups.problems() + _problems(grid, groups))


def _problems(grid: Grid, groups: Groups) -> Problems:
    tags = grid.cells(_LEXTAG)
    tagged = tags.where(lambda tag: tag != "_")
    category = tags.map(lambda tag: [*tag.split("-", 2), "_"][1])
    scene = tags.map(lambda tag: [*tag.split("-", 2), "", ""][2].partition("|")[0])
    agree = category.equals(grid.cells(_LEXCAT)) & scene.equals(groups.senses["supersense"])
    return [(np.flatnonzero(tagged & ~agree), "LEXTAG disagrees with LEXCAT or SS.")]


def _write(sheet: Sheet, field: Field, edits: Sequence[Edit]) -> None:
    before = Expressions.of(_groups(sheet.grid.cells, sheet.grid.opens))
    after = edited(before, [edit for edit in edits if edit.layer != _LEXCATS.name])
    old_categories = sheet.column(_LEXCAT)
    categories = list(old_categories)
    for words in lexicon.new_units(before, after):
        proposed = lexicon.propose(sheet, field, words, after)
        own = (categories[place] for place in words if categories[place] != "_")
        categories[words[0]] = proposed or next(own, sheet.cell(words[0], _UPOS))
        for place in words[1:]:
            categories[place] = "_"
    for edit in edits:
        if edit.label and ("-" in edit.label or "|" in edit.label):
            raise Refused("LEXTAG cannot spell a label that holds a - or a |.")
        if edit.layer == _LEXCATS.name:
            if edit.label in (None, "_") or categories[the_word(edit)] == "_":
                raise Refused("The first word of each expression, and no other, has a LEXCAT.")
            categories[the_word(edit)] = edit.label or "_"
    old = _spell(before, old_categories, sheet.as_it_was(_LEMMA), sheet)
    sheet.put_changes(old, _spell(after, categories, sheet.column(_LEMMA), sheet))
    lexicon.rewrite_comment(sheet, before, after)


def _spell(
    expressions: Expressions, categories: list[str], lemmas: list[str], sheet: Sheet
) -> list[dict[int, str]]:
    """The lexical columns of each word."""

    def lemma_of(words: Words) -> str:
        # The later parts of a word that was typed with a space have no lemma
        return " ".join(lemmas[place] for place in words if lemmas[place] != "_") or "_"

    rows = []
    for place, (letter, strength, _) in enumerate(expressions.links()):
        scene, function = (labels[place] for labels in expressions.senses.values())
        unit = expressions.unit(place)
        senses = "|".join(dict.fromkeys(filter(None, (scene, function))))
        parts = [letter + MARKS[strength], *([categories[place], senses] * (place == unit[0]))]
        rows.append(
            {
                **dict.fromkeys((_SMWE, _WMWE, _WLEMMA), "_"),
                _LEXCAT: categories[place],
                _LEXLEMMA: lemma_of(unit) if place == unit[0] else "_",
                _SS: scene or "_",
                _SS2: function or "_",
                _WCAT: "_",
                _LEXTAG: "-".join(filter(None, parts)),
            }
        )
    # One count runs through both kinds, a strong expression before a weak one that starts with it
    ordered = [(words[0], _SMWE, words) for words in expressions.strong]
    ordered += [(words[0], _WMWE, words) for words in expressions.weak]
    for number, (first, column, words) in enumerate(sorted(ordered), 1):
        for position, place in enumerate(words, 1):
            rows[place][column] = f"{number}:{position}"
        if column == _WMWE:
            rows[first][_WLEMMA] = lemma_of(words)
            rows[first][_WCAT] = sheet.cell(first, _WCAT)
    return rows


_LEXICAL = Notation("lexical", _read, _write, follows=("lemma",))

FORMAT = tabular_format(
    "conllulex",
    "CoNLL-U-Lex",
    recognise,
    find_dialect,
    (*COMMON_NOTATIONS, _LEXICAL),
    survey=survey,
)
