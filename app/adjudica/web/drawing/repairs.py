"""A repair that moves a head or a boundary, drawn over its words before and after."""

from collections.abc import Sequence
from dataclasses import dataclass

from adjudica.corpus.layers import NIL
from adjudica.corpus.occurrences import OccurrenceId
from adjudica.corpus.repairs import ROOT
from adjudica.corpus.tables import Tables
from adjudica.editing.differences import Difference
from adjudica.editing.offers import Offer
from adjudica.editing.proposals import COPIES
from adjudica.services.judgments.concordance import direction
from adjudica.services.review.sentences import Annotation, Tier, Word, first_token
from adjudica.web.drawing.bands import Band, band_for
from adjudica.web.drawing.columns import Columns, columns_for

WORDS_BESIDE = 2
"""So many are drawn on each side of a word that matters. An ellipsis stands for the rest."""


@dataclass(frozen=True)
class BeforeAndAfter:
    words: list[Word]
    direction: str
    columns: Columns
    before: Band
    after: Band


def before_and_after(tables: Tables, repair: Offer) -> BeforeAndAfter | None:
    """None for a repair that only changes labels."""
    main, layer = repair.main, tables.layers[repair.main.layer]
    if main.new_id is None and main.new_head is None:
        return None
    changes = [
        one
        for part in repair.parts
        for one in part.changes
        if part.id != COPIES
        and one.layer == layer.name
        and (one.new_head is not None or main.new_id)
    ]
    before = Tier(
        layer, [_drawn(one.id, one.label, one.head) for one in changes if one.label != NIL]
    )
    after = Tier(layer, [_afterwards(one) for one in changes if one.new_label != NIL])
    shown = [*before.annotations, *after.annotations]
    words = _words_around(tables, OccurrenceId.parse(main.id), shown)
    writing = direction([word.text for word in words])
    columns = columns_for(words, writing, [before, after])
    return BeforeAndAfter(
        words, writing, columns, band_for(before, columns), band_for(after, columns)
    )


def _afterwards(one: Difference) -> Annotation:
    return _drawn(one.new_id or one.id, one.new_label, one.new_head)


def _drawn(id: str, label: str, head: int | None) -> Annotation:
    anchor = None if head == ROOT else head
    return Annotation(id, label, OccurrenceId.parse(id).places, anchor, None, 0, None)


def _words_around(tables: Tables, own: OccurrenceId, shown: Sequence[Annotation]) -> list[Word]:
    tokens = tables.tokens_of("sentence", tables.tokens["sentence"][first_token(tables, own)])
    sentence = tables.tokens[tokens.start : tokens.stop]["place", "word"].rows()
    places = {place for one in shown for place in (*one.places, one.anchor)}
    matter = [at for at, (place, _) in enumerate(sentence) if place in places]
    near = {at + step for at in matter for step in range(-WORDS_BESIDE, WORDS_BESIDE + 1)}
    return [
        Word(place, word if at in near else "…", True)
        for at, (place, word) in enumerate(sentence)
        if at in near or (at - 1 in near and at < matter[-1])
    ]
