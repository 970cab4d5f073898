"""Edits to the multiword expressions and supersenses of a sentence, however a format spells them.

A *unit* is what a supersense labels: a strong expression, or a word that is in none.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from adjudica.corpus.edits import Edit, Operation
from adjudica.corpus.errors import Refused
from adjudica.formats.tabular.expressions import STRONG, WEAK, Expressions, Words
from adjudica.formats.tabular.notation import only
from adjudica.formats.tabular.supersenses import UNKNOWN, has_function


@dataclass
class Edited(Expressions):
    """A sentence after its edits, with what they asked for."""

    resized: dict[Words, Words]
    """The words that each resized unit or weak expression has now, by those that it had."""
    chosen: dict[str, set[Words]]
    """For each layer of `senses`, the units whose label an edit set, removed or moved there."""

    def origin(self, words: Words) -> Words:
        """The words that this unit or weak expression had before it was resized, if it was."""
        return next((old for old, new in self.resized.items() if new == words), words)


def edited(before: Expressions, edits: Sequence[Edit]) -> Edited:
    """Labels change while their words are grouped as before, and are added once regrouped."""
    senses = {name: list(labels) for name, labels in before.senses.items()}
    chosen: dict[str, set[Words]] = {name: set() for name in senses}
    after = Edited(before.size, set(before.strong), set(before.weak), senses, {}, chosen)
    for edit in edits:
        only(edit, Operation.RELABEL, Operation.ADD, Operation.REMOVE, Operation.RESIZE)
    # A scene role goes before its function, and a strong expression before a weak one around it
    edits = sorted(edits, key=lambda edit: (edit.layer == "function", len(edit.places)))
    groupings = [edit for edit in edits if edit.layer == "mwe"]
    labels = [edit for edit in edits if edit.layer != "mwe"]
    for edit in labels:
        old_label = before.senses[edit.layer][edit.places[0]]
        if edit.operation == Operation.RESIZE and not old_label:
            raise Refused(f"These words have no {edit.layer} to resize.")
        if edit.operation == Operation.RESIZE and edit.label == old_label:
            _choose(after, edit.layer, edit.places)
        elif edit.operation != Operation.ADD:
            _relabel(after, edit, edit.places)
    _regroup_all(after, groupings, Operation.REMOVE)
    _resize(after, [edit for edit in edits if edit.operation == Operation.RESIZE])
    _regroup_all(after, groupings, Operation.RELABEL)
    _regroup_all(after, groupings, Operation.ADD)
    for edit in labels:
        if edit.operation == Operation.ADD:
            is_unit = after.unit(edit.places[0]) == edit.places
            words = edit.places if is_unit else after.resized.get(edit.places, edit.places)
            _relabel(after, edit, words)
    if after.tangled() - before.tangled():
        raise Refused(
            "This format cannot spell expressions that interleave, nor a gap within a gap."
        )
    return after


def _choose(after: Edited, layer: str, words: Words) -> None:
    if after.unit(words[0]) != words:
        raise Refused("A supersense belongs to one word, or to the whole of a strong MWE.")
    after.chosen[layer].add(words)


def _relabel(after: Edited, edit: Edit, words: Words) -> None:
    first, label = words[0], edit.label or ""
    if edit.layer == "function" and not label and not after.senses["function"][first]:
        return  # It went with its supersense
    _choose(after, edit.layer, words)
    if label == "_":
        raise Refused("'_' is no supersense. Remove the label instead.")
    if edit.layer == "supersense":
        _give_supersense(after, first, label)
    elif has_function(label) and has_function(after.senses["supersense"][first]):
        after.senses["function"][first] = label
    else:
        raise Refused("A preposition's supersense, and no other, has a function such as p.Locus.")


def _give_supersense(after: Edited, place: int, label: str) -> None:
    """A function that equalled the scene role follows it, and one that differed stays."""
    scenes = after.senses["supersense"]
    if functions := after.senses.get("function"):
        stays = functions[place] != scenes[place] and functions[place][:2] == label[:2]
        if not stays:
            functions[place] = label if has_function(label) else ""
    scenes[place] = label


def _regroup_all(after: Edited, edits: Sequence[Edit], operation: Operation) -> None:
    for edit in edits:
        if edit.operation != operation:
            continue
        if operation == Operation.ADD:
            if edit.places in after.strong | after.weak:
                raise Refused("These words are already an expression.")
            _group(after, edit.places, edit.label)
        elif operation == Operation.REMOVE:
            _ungroup(after, edit.places)
        else:
            words = after.resized.get(edit.places, edit.places)
            _ungroup(after, words)
            _group(after, words, edit.label, swallow=True)


def _ungroup(after: Edited, words: Words) -> None:
    if words not in after.strong | after.weak:
        raise Refused("These words are no expression.")
    after.strong.discard(words)
    after.weak.discard(words)


def _group(after: Edited, words: Words, strength: str | None, swallow: bool = False) -> None:
    """With `swallow`, a strong expression replaces the strong ones within it."""
    if strength not in (STRONG, WEAK):
        raise Refused("An expression is either strong or weak.")
    if len(words) < 2:
        raise Refused("An expression needs at least two words.")
    inside = {strong for strong in after.strong if set(strong) < set(words)}
    around = {weak for weak in after.weak if set(words) < set(weak)}
    if strength == WEAK:
        _refuse_overlap(words, after.weak | (after.strong - inside))
        after.weak.add(words)
        return
    if swallow:
        after.strong -= inside
    _refuse_overlap(words, after.strong | (after.weak - around))
    after.strong.add(words)
    # Joined words keep the supersense that an edit has just given one of them, or else the first
    labelled = [place for place in words if after.senses["supersense"][place]]
    chosen = [place for place in labelled if (place,) in after.chosen["supersense"]]
    _put_senses(after, words, _take_senses(after, [*chosen, *labelled, *words][0]))
    if chosen:
        after.chosen["supersense"].add(words)


def _resize(after: Edited, edits: Sequence[Edit]) -> None:
    """All leave their old words before any takes its new ones, so two can trade a word."""
    for edit in edits:
        if after.resized.setdefault(edit.places, edit.new_places) != edit.new_places:
            raise Refused("An MWE and its supersense cannot be resized to different words.")
    strengths = {edit.places: edit.label for edit in edits if edit.layer == "mwe"}
    weak = {old: new for old, new in after.resized.items() if old in after.weak}
    units = {old: new for old, new in after.resized.items() if old not in weak}
    for old in after.resized:
        if len(old) > 1 or old in strengths:
            _ungroup(after, old)
    senses = {old: _take_senses(after, old[0]) for old in units}
    for layer, chosen in after.chosen.items():
        moved = {new for old, new in units.items() if old in chosen}
        after.chosen[layer] = (chosen - units.keys()) | moved
    for old, new in units.items():
        _place_unit(after, old, new, senses[old])
        if strengths.get(old, STRONG) != STRONG and len(new) > 1:
            _ungroup(after, new)
            _group(after, new, strengths[old])
    for old, new in weak.items():
        # Cut down to one word or to its strong part, a weak expression is dissolved
        if after.unit(new[0]) != new:
            _group(after, new, strengths[old], swallow=True)


def _place_unit(after: Edited, old: Words, new: Words, senses: list[str]) -> None:
    if len(new) > 1:
        _widen_weak(after, old, new)
        _group(after, new, STRONG)
    else:
        _refuse_overlap(new, after.strong)
        if senses[0] and after.senses["supersense"][new[0]] not in ("", UNKNOWN):
            raise Refused("That word has a supersense of its own. Remove it first.")
    if senses[0]:
        _put_senses(after, new, senses)
    if senses[0] not in ("", UNKNOWN):
        after.chosen["supersense"].add(new)


def _widen_weak(after: Edited, old: Words, new: Words) -> None:
    """A weak expression keeps its words, and takes in those that its strong part gains.

    It is dissolved if that part grows to be the whole of it.
    """
    around = next((weak for weak in after.weak if old[0] in weak), ())
    if set(around) & set(new):
        after.weak.remove(around)
        wider = tuple(sorted({*around, *new}))
        _refuse_overlap(wider, after.weak)
        if wider != new:
            after.weak.add(wider)
            after.resized[around] = wider


def _take_senses(after: Edited, place: int) -> list[str]:
    """Remove the word's supersense and function, and return them."""
    taken = [labels[place] for labels in after.senses.values()]
    for labels in after.senses.values():
        labels[place] = ""
    return taken


def _put_senses(after: Edited, words: Words, senses: Sequence[str]) -> None:
    for labels, label in zip(after.senses.values(), senses, strict=True):
        for place in words:
            labels[place] = label if place == words[0] else ""


def _refuse_overlap(words: Words, others: set[Words]) -> None:
    if any(set(words) & set(other) for other in others):
        raise Refused("These words overlap another expression. Remove that one first.")
