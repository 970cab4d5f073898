"""Which proposed repairs can be made in a stored corpus as it is now."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from adjudica.corpus.annotations import Annotation, Key, look_up
from adjudica.corpus.occurrences import find
from adjudica.corpus.tables import Tables
from adjudica.editing.offers import Offer, try_each
from adjudica.editing.proposals import COPIES, Proposal, Proposed
from adjudica.services.corpora import OpenCorpus
from adjudica.services.judgments.concordance import Line, concordance
from adjudica.services.tables import draft_of

TRIALS_REMEMBERED = 5000


def offers_for(corpus: OpenCorpus, proposals: Sequence[Proposal]) -> list[Offer | None]:
    """Each loses the optional parts that no longer fit. A lock on its own file is not checked."""
    draft = draft_of(corpus)
    tables, rules = draft.tables, replace(draft.rules, locked=())
    now = look_up(tables, (one.correction.key for own in proposals for one in own.corrections))
    key = corpus.key("trials", repr(rules))
    known: dict[Hashable, Offer | None] = corpus.workspace.cache.update(
        key, lambda old: {} if old is None or len(old) > TRIALS_REMEMBERED else old
    )

    def tried(wanted: Sequence[Proposal | None]) -> list[Offer | None]:
        """A trial holds until one of its blocks is changed."""
        blocks = {one: {now[c.key].block for c in one.repair()} for one in filter(None, wanted)}
        revisions = tables.blocks["revision"].to_numpy()
        keys = {one: (one, *revisions[sorted(own)].tolist()) for one, own in blocks.items()}
        if new := [one for one, own in keys.items() if own not in known]:
            texts = draft.texts_of({block for one in new for block in blocks[one]})
            offers = try_each(draft.excerpt(texts, rules), new)
            known.update((keys[one], offers.get(one)) for one in new)
        return [known[keys[one]] if one else None for one in wanted]

    fitting = [_what_still_fits(corpus, tables, one, now) for one in proposals]
    whole = tried(fitting)
    bare = [
        None if offer or not one else Proposal(tuple(c for c in one.corrections if not c.optional))
        for one, offer in zip(fitting, whole, strict=True)
    ]
    return [offer or other for offer, other in zip(whole, tried(bare), strict=True)]


def previews_of(corpus: OpenCorpus, proposals: Sequence[Proposal]) -> list[tuple[Line, Offer]]:
    """Those that can be made together, in their order, each with its occurrence in context."""
    draft = draft_of(corpus)
    offers = {Proposal.parse(one.id): one for one in offers_for(corpus, proposals) if one}
    repairs = {one.repair(): one for one in offers}
    refused = draft.apply_what_fits(list(repairs))
    fitting = [one for repair, one in repairs.items() if repair not in refused]
    lines: dict[Proposal, Line] = {}
    for name in {one.main.layer for one in fitting}:
        layer, own = draft.start.layers[name], [one for one in fitting if one.main.layer == name]
        rows = find(draft.start, layer, [one.main.occurrence for one in own])
        lines.update(zip(own, concordance(corpus, draft.start, layer, rows), strict=True))
    return [(lines[one], offers[one]) for one in fitting]


def is_locked(corpus: OpenCorpus, tables: Tables, block: int) -> bool:
    locked = corpus.settings.locked
    return bool(locked) and tables.files["path"][tables.blocks["file"][block]] in locked


def _what_still_fits(
    corpus: OpenCorpus, tables: Tables, proposal: Proposal, now: dict[Key, Annotation]
) -> Proposal | None:
    """None if what it must correct has changed. A copy that has changed is left out whole."""

    def is_stale(one: Proposed) -> bool:
        correction, found = one.correction, now.get(one.correction.key)
        if found is None or (COPIES in one.parts and is_locked(corpus, tables, found.block)):
            return True
        return not found.is_as_seen(correction.expected_label, correction.expected_head)

    stale = set(filter(is_stale, proposal.corrections))
    if not all(one.optional for one in stale):
        return None
    parts = {one.parts[0] for one in stale} - {COPIES}
    copies = {one.correction.occurrence.block for one in stale if COPIES in one.parts}
    return Proposal(
        tuple(
            one
            for one in proposal.corrections
            if parts.isdisjoint(one.parts)
            and not (COPIES in one.parts and one.correction.occurrence.block in copies)
        )
    )
