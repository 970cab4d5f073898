"""What STREUSLE's two CoNLL-U formats say of an expression beside its words and its supersense."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from adjudica.formats.tabular.expression_edits import Edited
from adjudica.formats.tabular.expressions import MARKS, STRONG, WEAK, Expressions, Words
from adjudica.formats.tabular.notation import Field
from adjudica.formats.tabular.sheet import Sheet

Proposals = dict[str, list[str]]
"""The corpus's commonest category and supersenses, for lemmas or for parts of speech."""


def names_of(lemmas: Sequence[str], tags: Sequence[str]) -> list[str]:
    """What to look an expression up by, the most telling first."""
    tagged = " ".join(tags)
    return [f"{' '.join(lemmas)}/{tagged}", tagged]


def commonest_entries(
    expressions: Expressions, lemmas: list[str], tags: list[str], categories: list[str]
) -> Proposals:
    """Single words are listed by lemma only if they also occur in some strong expression."""
    units = {words[0]: words for words in expressions.strong}
    members = {place for words in expressions.strong for place in words}
    may_be_freed = {lemmas[place] for place in members}
    counts: Counter[tuple[str, ...]] = Counter()
    for place, category in enumerate(categories):
        if place in units or place not in members:
            words = units.get(place, (place,))
            names = names_of([lemmas[n] for n in words], [tags[n] for n in words])
            entry = (category, *(labels[place] for labels in expressions.senses.values()))
            for name in names if lemmas[place] in may_be_freed else names[1:]:
                counts[name, *entry] += 1
    return {name: entry for (name, *entry), _ in reversed(counts.most_common())}


def propose(sheet: Sheet, field: Field, words: Words, after: Edited) -> str | None:
    """The category for words that have just become a unit, which also get a fitting supersense.

    One that they have stays, unless it is for another part of speech and no edit chose it.
    """
    lemmas, tags = ([sheet.cell(n, field[name]) for n in words] for name in ("lemma", "upos"))
    proposals: Proposals = field["proposals"]
    entry = next((proposals[name] for name in names_of(lemmas, tags) if name in proposals), None)
    if entry is None:
        return None
    category, *senses = entry
    chosen = words in after.chosen["supersense"]
    if not chosen and after.senses["supersense"][words[0]][:2] != senses[0][:2]:
        for labels, label in zip(after.senses.values(), senses, strict=True):
            labels[words[0]] = label
    return category


def new_units(before: Expressions, after: Expressions) -> list[Words]:
    """The strong expressions and single words that were none before."""
    freed = {place for words in before.strong - after.strong for place in words}
    return sorted((after.strong - before.strong) | {after.unit(place) for place in freed})


def rewrite_comment(sheet: Sheet, before: Expressions, after: Expressions) -> None:
    """`# mwe = picked_ it _up`: `_` joins strongly, `~` weakly, and a space opens a gap."""
    if (before.strong, before.weak) == (after.strong, after.weak):
        return
    joints: dict[int, str] = {}
    for mark, expressions in ((MARKS[STRONG], after.strong), (MARKS[WEAK], after.weak)):
        for words in sorted(expressions):
            for left, right in pairwise(words):
                if right == left + 1:
                    joints.setdefault(left, mark)
                else:
                    joints.setdefault(left, f"{mark} ")
                    joints.setdefault(right - 1, f" {mark}")
    forms = sheet.column(sheet.grid.layout.columns.index("word"))
    spelled = "".join(form + joints.get(place, " ") for place, form in enumerate(forms))
    sheet.put_comment("mwe", spelled.removesuffix(" "))
