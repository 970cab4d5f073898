"""Changes that take several corrections at once: a span's words, and a word's head."""

from collections.abc import Sequence
from dataclasses import replace

from adjudica.corpus.errors import Conflict, Refused
from adjudica.corpus.layers import NIL, Kind
from adjudica.corpus.occurrences import OccurrenceId, find_one, joined_words
from adjudica.corpus.tables import Tables
from adjudica.services.changes.commit import Outcome, check_labels, commit
from adjudica.services.changes.planning import ROOT, Correction, Plan, plan
from adjudica.services.corpora import OpenCorpus
from adjudica.services.judgments.decisions import check_expected
from adjudica.services.review.sentences import first_token, tier_of
from adjudica.services.tables import current_tables

SENSES = ("supersense", "function")
"""These label the words of a strong MWE, so it is the MWE that gets other words."""


def resize(
    corpus: OpenCorpus,
    layer: str,
    span: OccurrenceId,
    places: Sequence[int],
    expected_label: str | None = None,
) -> Outcome:
    """Move a span to other words of its block, as a removal and an addition."""
    tables = current_tables(corpus)
    if tables.layer(layer).kind != Kind.SPAN:
        raise Refused(f"Only a span can be resized, and '{layer}' has none.")
    target = OccurrenceId(span.block, tuple(sorted(set(places))))
    if target.places == span.places:
        raise Refused("The span has these words already.")

    def make_plan(now: OpenCorpus) -> Plan:
        tables = current_tables(now)
        words, label = _state(tables, layer, span)
        check_expected(words, label, expected_label)
        if label == NIL:
            raise Conflict(f"'{words}' is no longer a span. Nothing was overwritten.")
        is_sense = layer in SENSES and "mwe" in tables.layers
        return plan(now, _resized(now, "mwe" if is_sense else layer, span, target))

    old, new = (_state(tables, layer, one)[0] for one in (span, target))
    return commit(corpus, make_plan, f"Resized '{old}' to '{new}'")


def reattach(corpus: OpenCorpus, correction: Correction, *, new_label: bool = False) -> Outcome:
    """Give a word another head, and keep the tree a tree.

    A head from below the word takes the word's own place. A new root takes the old root's label,
    and the old root, now below it, gets the correction's label.
    """
    check_labels(corpus, [(correction.layer, correction.label)], confirmed=new_label)
    return commit(corpus, lambda now: plan(now, _rearranged(now, correction)))


def _state(tables: Tables, layer: str, occurrence: OccurrenceId) -> tuple[str, str]:
    """The words and the label."""
    row = find_one(tables, tables.layer(layer), occurrence)
    return joined_words(row, tables.tokens["word"]).item(), row["label"].item() or NIL


def _resized(
    corpus: OpenCorpus, layer: str, old: OccurrenceId, new: OccurrenceId
) -> list[Correction]:
    before = current_tables(corpus)
    corrections = _moved(before, layer, old, new)
    after = plan(corpus, corrections).tables
    for owner in _other_spans(before, layer):
        # Where one annotation has several features, each a layer, moving one would split it.
        is_added = _state(before, owner, new)[1] == NIL != _state(after, owner, new)[1]
        if is_added and _state(after, owner, old)[1] != NIL and layer != "mwe":
            layer, corrections = owner, _moved(before, owner, old, new)
            after = plan(corpus, corrections).tables
            break
    return corrections + _carried(before, after, layer, old, new)


def _other_spans(tables: Tables, layer: str) -> list[str]:
    return [name for name, one in tables.layers.items() if one.kind == Kind.SPAN and name != layer]


def _moved(tables: Tables, layer: str, old: OccurrenceId, new: OccurrenceId) -> list[Correction]:
    label = _state(tables, layer, old)[1]
    if label == NIL:  # a word with a supersense grows into an expression
        return [Correction(layer, new, "strong")] * (len(new.places) > 1)
    removal = Correction(layer, old, NIL)
    if layer == "mwe" and len(new.places) == 1:
        return [removal]
    while _state(tables, layer, new)[1] != NIL:
        new = replace(new, slot=new.slot + 1)
    return [removal, Correction(layer, new, label)]


def _carried(
    before: Tables, after: Tables, resized: str, old: OccurrenceId, new: OccurrenceId
) -> list[Correction]:
    """What other layers would lose with the old words, such as an MWE's supersense, moves along."""
    for name, layer in before.layers.items():
        is_fewer = after.occurrences[name].height < before.occurrences[name].height
        if layer.kind == Kind.RELATION and is_fewer:
            raise Refused(f"Resizing would drop this span's '{name}' relations. Remove them first.")
    corrections = []
    for name in _other_spans(before, resized):
        label = _state(before, name, old)[1]
        if label not in (NIL, _state(after, name, old)[1]):
            # A supersense would otherwise stay on the first of the old words.
            corrections += [Correction(name, old, NIL)] * (name == "supersense")
            corrections.append(Correction(name, new, label))
    return corrections


def _rearranged(corpus: OpenCorpus, correction: Correction) -> list[Correction]:
    tables, word, head = current_tables(corpus), correction.occurrence, correction.head
    layer = tables.layer(correction.layer)
    sentence = tables.tokens_of("sentence", tables.tokens["sentence"][first_token(tables, word)])
    arcs = {one.places[0]: one for one in tier_of(tables, layer, sentence).annotations}
    place = word.places[0]
    if head == place:
        raise Refused("A word cannot be its own head.")
    if head != ROOT and head not in tables.tokens["place"][sentence.start : sentence.stop]:
        raise Refused("A word's head is another word of its sentence.")

    def attached(dependent: int, to: int | None, label: str) -> Correction:
        occurrence = OccurrenceId(word.block, (dependent,))
        return Correction(layer.name, occurrence, label, head=ROOT if to is None else to)

    if head == ROOT:
        roots = [one for at, one in arcs.items() if one.anchor is None and at != place]
        below = [attached(root.places[0], place, correction.label) for root in roots]
        return [replace(correction, label=roots[0].label) if roots else correction, *below]
    above: list[int | None] = [head]
    while above[-1] in arcs and above[-1] not in above[:-1]:
        above.append(arcs[above[-1]].anchor)
    if head is not None and place in above and place in arcs:
        return [correction, attached(head, arcs[place].anchor, arcs[place].label)]
    return [correction]
