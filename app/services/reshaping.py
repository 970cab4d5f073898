"""Changes that take several corrections at once: a span's words, and a word's head."""

from collections.abc import Sequence
from dataclasses import replace

from app.corpus.errors import Conflict, Refused
from app.corpus.layers import NIL, Kind
from app.corpus.occurrences import OccurrenceId, find, find_one, joined_words
from app.corpus.tables import Tables
from app.services.corpora import OpenCorpus
from app.services.correcting import Outcome, check_labels, commit
from app.services.decisions import check_expected
from app.services.planning import ROOT, Correction, Plan, plan
from app.services.sentences import first_token, tier_of
from app.services.tables import current_tables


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
        corrections = [Correction(layer, span, NIL)]
        if layer != "mwe" or len(target.places) > 1:  # one word is no longer an expression
            corrections.append(Correction(layer, _vacant(tables, layer, target), label))
        trial = plan(now, corrections).tables
        return plan(now, corrections + _carried(tables, trial, layer, span, target))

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


def _vacant(tables: Tables, layer: str, span: OccurrenceId) -> OccurrenceId:
    while _state(tables, layer, span)[1] != NIL:
        span = replace(span, slot=span.slot + 1)
    return span


def _carried(
    before: Tables, after: Tables, resized: str, old: OccurrenceId, new: OccurrenceId
) -> list[Correction]:
    """What other layers would lose with the old words, such as an MWE's supersense, moves along."""
    corrections = []
    for name, layer in before.layers.items():
        if (
            layer.kind == Kind.RELATION
            and after.occurrences[name].height < before.occurrences[name].height
        ):
            raise Refused(
                f"Resizing would drop this span's relations on '{name}'. Remove them first."
            )
        if layer.kind != Kind.SPAN or name == resized:
            continue
        label = _state(before, name, old)[1]
        if label != NIL and find(after, layer, [old])["label"].item() != label:
            # A supersense would stay on the first of the old words.
            corrections += [Correction(name, old, NIL)] * (name == "supersense")
            corrections.append(Correction(name, new, label))
    return corrections


def _rearranged(corpus: OpenCorpus, correction: Correction) -> list[Correction]:
    tables, word, head = current_tables(corpus), correction.occurrence, correction.head
    layer = tables.layer(correction.layer)
    sentence = tables.tokens_of("sentence", tables.tokens["sentence"][first_token(tables, word)])
    arcs = {one.places[0]: one for one in tier_of(corpus, tables, layer, sentence).annotations}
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
