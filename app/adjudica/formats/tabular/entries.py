"""Keeps the category and supersenses of each word and strong MWE valid through an edit.

What an edit asked for is fixed. For the rest, the candidates are tried from the most likely on,
and the first that STREUSLE allows is taken. If there is none, the edit is refused.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from adjudica.corpus.errors import Refused
from adjudica.formats.tabular import lexicon
from adjudica.formats.tabular import streusle_rules as rules
from adjudica.formats.tabular.expression_edits import Edited
from adjudica.formats.tabular.expressions import Expressions, Words
from adjudica.formats.tabular.notation import Field
from adjudica.formats.tabular.sheet import Sheet
from adjudica.formats.tabular.streusle_rules import Entry, Word
from adjudica.formats.tabular.supersenses import UNKNOWN, has_function

FOLLOWED_LAYERS = ("lemma", "upos", "xpos", "deprel")
"""The layers of CoNLL-U that the rules depend on."""


@dataclass(frozen=True)
class Unit:
    """A strong MWE, or a word that is in none."""

    words: tuple[Word, ...]
    entry: Entry


@dataclass(frozen=True)
class Change:
    """What the edits did to one unit."""

    now: Unit
    """As the edits left it, which may be invalid."""
    old: Unit | None
    """The same unit before, with other words if it was resized. None if it is joined or freed."""
    regrouped: bool
    chosen: Collection[str]
    """The fields of the entry that an edit set."""


@dataclass(frozen=True)
class Entries:
    """Chooses entries, by STREUSLE's rules and by what the corpus in `field` prefers."""

    field: Field
    infers_categories: bool = False
    """Whether the format gives only MWEs a category, and leaves a single word's to be inferred."""
    strict: bool = True
    """Otherwise nothing is refused, and only the units that an edit names are touched."""

    def settle(
        self,
        sheet: Sheet,
        before: Expressions,
        after: Edited,
        old_categories: Sequence[str],
        chosen_categories: Mapping[Words, str],
    ) -> list[str]:
        """Mend the supersenses of `after`, and return the category at each word, or nothing."""
        old_words, words = words_of(sheet)
        for was, word in zip(old_words, words, strict=True):
            faults = sorted({*rules.word_faults(word)} - {*rules.word_faults(was)})
            if faults and self.strict:
                raise _refusal([word], faults[0])
        old_units = {
            places: _unit(places, old_words, old_categories[places[0]], before)
            for places in before.units()
        }
        chosen = {**after.chosen, "category": set(chosen_categories)}
        categories = [""] * after.size
        for places in after.units():
            old = old_units.get(after.origin(places))
            category = chosen_categories.get(places, old.entry.category if old else "")
            change = Change(
                _unit(places, words, category, after),
                old,
                regrouped=places not in old_units or after.origin(places) != places,
                chosen=[name for name, units in chosen.items() if places in units],
            )
            categories[places[0]], *senses = self._entry(change)
            for labels, label in zip(after.senses.values(), senses, strict=True):
                labels[places[0]] = label
        return categories

    def _entry(self, change: Change) -> Entry:
        """Faults that the unit had already are avoided if possible, but never block an edit."""
        now, old = change.now, change.old
        if now == old:
            return now.entry
        old_faults = set(self._faults(old.entry, old.words)) if old else set()
        if old and now.entry == old.entry and not change.regrouped:
            is_valid = old_faults >= set(self._faults(now.entry, now.words))
            if not self.strict or (is_valid and _implied(now) == _implied(old)):
                return now.entry
        proposal = self._proposal(change)
        causes: list[str] = []
        for supersense in _supersenses(change, proposal):
            candidates = {
                entry: self._faults(entry, now.words)
                for category in self._categories(change, proposal, supersense)
                for function in _functions(change, proposal, supersense)
                for entry in [Entry(category, supersense, function)]
            }
            allowed = [entry for entry, faults in candidates.items() if old_faults >= set(faults)]
            if allowed or not self.strict:
                return min(allowed or candidates, key=lambda entry: len(candidates[entry]))
            fewest = min(candidates.values(), key=len)
            causes += [fault for fault in fewest if fault not in old_faults]
        raise _refusal(now.words, causes[0])

    def _faults(self, entry: Entry, words: Sequence[Word]) -> list[str]:
        own_labels = lexicon.own_labels(self.field)
        if self.infers_categories:
            own_labels -= rules.STAND_INS.keys()
        if self.infers_categories and len(words) == 1:
            category = rules.implied_category(words[0], entry.supersense)
            stands_in = rules.STAND_INS.get(entry.supersense) == category
            entry = Entry(category) if stands_in else entry._replace(category=category)
        return rules.entry_faults(entry, words, own_labels)

    def _proposal(self, change: Change) -> Entry | None:
        """For regrouped words, the corpus's commonest entry. A resized MWE's own is next best."""
        if not change.regrouped:
            return None
        words, old = change.now.words, change.old
        by_lemmas, by_tags = lexicon.proposed(self.field, words)
        stays_an_mwe = old and len(old.words) > 1 and len(words) > 1
        return by_lemmas or (old.entry if old and stays_an_mwe else by_tags)

    def _categories(self, change: Change, proposal: Entry | None, supersense: str) -> list[str]:
        words = change.now.words
        if "category" in change.chosen:
            return [change.now.entry.category]
        if len(words) == 1 and self.infers_categories:
            return [""]
        proposed = proposal.category if proposal else ""
        if len(words) == 1:
            return list(filter(None, _word_categories(change, proposed, supersense)))
        categories = [proposed, change.now.entry.category, _category_of(supersense, words)]
        if change.regrouped:
            categories += [rules.implied_category(words[0], supersense)]
            categories += map(rules.usual_category, words)
        verbal = lexicon.commonest_verbal_subtype(self.field)
        return [verbal if category == "V" else category for category in categories if category]


def words_of(sheet: Sheet) -> tuple[list[Word], list[Word]]:
    """The sentence before the edits, and as it is now."""
    columns = [sheet.grid.layout.column(name) for name in ("word", *FOLLOWED_LAYERS)]
    absent = [""] * sheet.grid.size
    old, new = (
        list(map(Word, *(absent if column is None else cells(column) for column in columns)))
        for cells in (sheet.as_it_was, sheet.column)
    )
    return old, new


def _unit(places: Words, words: Sequence[Word], category: str, sentence: Expressions) -> Unit:
    senses = (labels[places[0]] for labels in sentence.senses.values())
    return Unit(tuple(words[place] for place in places), Entry(category, *senses))


def _implied(unit: Unit) -> str | None:
    """The category that a single word's tags and supersense call for."""
    word, *others = unit.words
    return None if others else rules.implied_category(word, unit.entry.supersense)


def _supersenses(change: Change, proposal: Entry | None) -> list[str]:
    own = change.now.entry.supersense
    if "supersense" in change.chosen or "function" in change.chosen:
        was_unknown = change.old is not None and change.old.entry.supersense == UNKNOWN
        return [own] if own or was_unknown else ["", UNKNOWN]
    if proposal is None or proposal.supersense[:2] == own[:2]:
        return [own, "", UNKNOWN]
    return [proposal.supersense, own, "", UNKNOWN]


def _functions(change: Change, proposal: Entry | None, supersense: str) -> list[str]:
    """The old function stays where the new scene role cannot be one, as with p.Recipient."""
    now = change.now.entry
    if "function" in change.chosen:
        return [now.function]
    if not has_function(supersense):
        return [""]
    entries = filter(None, (now, proposal))
    functions = [entry.function for entry in entries if entry.supersense == supersense]
    functions += [supersense, change.old.entry.function if change.old else ""]
    return list(filter(None, functions))


def _word_categories(change: Change, proposed: str, supersense: str) -> Iterator[str]:
    (word,), old = change.now.words, change.old
    # An unusual category, such as DISC for a noun, was someone's decision
    if old and not change.regrouped and old.entry.category != _implied(old):
        yield old.entry.category
    by_xpos = rules.category_by_xpos(word, supersense)
    if by_xpos and rules.fits_upos(by_xpos, word):
        yield by_xpos
        return
    yield proposed
    if not by_xpos:
        yield rules.implied_category(word, supersense)
    yield rules.usual_category(word)
    yield _category_of(supersense, [word])


def _category_of(supersense: str, words: Sequence[Word]) -> str:
    """A phrase such as *at all* is PP, and one that still needs its object is P."""
    is_phrase = len(words) > 1 and words[-1].upos not in ("ADP", "SCONJ")
    return {"n.": "N", "v.": "V", "p.": "PP" if is_phrase else "P"}.get(supersense[:2], "")


def _refusal(words: Sequence[Word], cause: str) -> Refused:
    return Refused(f"'{' '.join(word.form for word in words)}': {cause}")
