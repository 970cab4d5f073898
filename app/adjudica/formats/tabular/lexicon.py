"""What a STREUSLE corpus says of its words and MWEs as a whole, which edits then draw on.

A field of the dialect stores it, under two keys:

- `proposals`: the commonest entry for some lemmas with their UPOS tags, and for the tags alone.
- `own_labels`: the categories and supersenses that the corpus has and STREUSLE does not.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain

from adjudica.formats.tabular.expressions import Expressions
from adjudica.formats.tabular.notation import Field
from adjudica.formats.tabular.streusle_rules import LABELS, VERBAL_SUBTYPES, Entry, Word


def survey(
    expressions: Expressions, lemmas: list[str], tags: list[str], categories: list[str]
) -> Field:
    """Single words are listed by lemma only if they also occur in some strong expression."""
    units = {words[0]: words for words in expressions.strong}
    members = {place for words in expressions.strong for place in words}
    may_be_freed = {lemmas[place] for place in members}
    counts: Counter[tuple[str, ...]] = Counter()
    for place, category in enumerate(categories):
        if place in units or place not in members:
            words = units.get(place, (place,))
            keys = _keys([lemmas[n] for n in words], [tags[n] for n in words])
            entry = (category, *(labels[place] for labels in expressions.senses.values()))
            for key in keys if lemmas[place] in may_be_freed else keys[1:]:
                counts[key, *entry] += 1
    return {
        "proposals": {key: entry for (key, *entry), _ in reversed(counts.most_common())},
        "own_labels": _unknown_to_streusle(chain(categories, *expressions.senses.values())),
    }


def proposed(field: Field, words: Sequence[Word]) -> list[Entry | None]:
    """The commonest entry for these lemmas, and the commonest for these parts of speech."""
    keys = _keys([word.lemma for word in words], [word.upos for word in words])
    return [Entry(*field["proposals"][key]) if key in field["proposals"] else None for key in keys]


def commonest_verbal_subtype(field: Field) -> str:
    counts = Counter(category for category, *_ in field["proposals"].values())
    return max(VERBAL_SUBTYPES, key=counts.__getitem__)


def own_labels(field: Field) -> set[str]:
    """A dialect of release 0.1.0 does not list them, and shows only those that it proposes."""
    if "own_labels" in field:
        return set(field["own_labels"])
    return set(_unknown_to_streusle(chain.from_iterable(field["proposals"].values())))


def _keys(lemmas: Sequence[str], tags: Sequence[str]) -> list[str]:
    return [f"{' '.join(lemmas)}/{' '.join(tags)}", " ".join(tags)]


def _unknown_to_streusle(labels: Iterable[str]) -> list[str]:
    return sorted(set(labels) - LABELS - {"", "_"})
