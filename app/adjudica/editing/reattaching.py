"""Giving a word another head, so that the tree stays a tree."""

from dataclasses import replace

from adjudica.corpus.annotations import Annotation, look_up, look_up_one
from adjudica.corpus.errors import Refused
from adjudica.corpus.occurrences import OccurrenceId, find_one
from adjudica.corpus.repairs import ROOT, Correction, Repair
from adjudica.corpus.tables import Tables


def reattachment(tables: Tables, correction: Correction) -> Repair:
    """The correction of a word's head, with those of the other words that must move for it.

    A head from below the word takes the word's own place. A new root takes the old root's label,
    and the old root, now below it, gets the correction's label.
    """
    layer, word, head = correction.layer, correction.occurrence, correction.head
    place, own = word.places[0], look_up_one(tables, layer, word)
    own.check_seen(correction.expected_label, correction.expected_head)
    arcs = _sentence_of(tables, layer, word)
    if head == place:
        raise Refused("A word cannot be its own head.")
    if head != ROOT and head not in arcs:
        raise Refused("A word's head is another word of its sentence.")

    def attached(dependent: int, to: int | None, label: str) -> Correction:
        seen, occurrence = arcs[dependent], OccurrenceId(word.block, (dependent,))
        return Correction(layer, occurrence, label, seen.label, to, seen.head)

    if head == ROOT:
        roots = [at for at, arc in arcs.items() if arc.is_root and at != place]
        below = [attached(root, place, correction.label) for root in roots]
        return replace(correction, label=arcs[roots[0]].label) if roots else correction, *below
    above: list[int | None] = [head]
    while above[-1] in arcs and above[-1] not in above[:-1]:
        above.append(arcs[above[-1]].head)
    if head is not None and place in above:
        return correction, attached(head, own.head, own.label)
    return (correction,)


def _sentence_of(tables: Tables, layer: str, word: OccurrenceId) -> dict[int, Annotation]:
    """By place, the arc of each word in the sentence of this one."""
    token = find_one(tables, tables.layer(layer), word)["token"].item()
    tokens = tables.tokens_of("sentence", tables.tokens["sentence"][token])
    places = tables.tokens["place"][tokens.start : tokens.stop]
    arcs = look_up(tables, [(layer, OccurrenceId(word.block, (place,))) for place in places])
    return {occurrence.places[0]: arc for (_, occurrence), arc in arcs.items()}
