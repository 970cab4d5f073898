"""Making corrections again, in blocks that have been changed upstream."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace

from adjudica.corpus.annotations import Annotation, look_up
from adjudica.corpus.repairs import Correction
from adjudica.editing.draft import Draft
from adjudica.services.updates.report import Fate

Result = tuple[Fate, str]
"""With the reason, where it is not plain."""


@dataclass(frozen=True, eq=False)
class Replay:
    correction: Correction
    """In the places of the new edition. It expects the label and head that it replaced."""
    repair: Hashable
    """The same for corrections that were made together."""


def replay(draft: Draft, replays: Sequence[Replay]) -> dict[Replay, Result]:
    """Those in conflict are tried again after the others, which may have made room for them."""
    results: dict[Replay, Result] = {}
    while True:
        found = look_up(draft.tables, (one.correction.key for one in replays))
        together = defaultdict(list)
        for one in replays:
            results[one] = _result(one.correction, found.get(one.correction.key))
            if results[one][0] == Fate.APPLIES:
                together[one.repair].append(one)
        repairs = [
            (
                tuple(replace(o.correction, expected_label=None, expected_head=None) for o in own),
                own,
            )
            for own in together.values()
        ]
        refused = draft.apply_what_fits([repair for repair, _ in repairs])
        for repair, own in repairs:
            if repair in refused:
                results |= dict.fromkeys(own, (Fate.CONFLICT, str(refused[repair])))
        if all(repair in refused for repair, _ in repairs):
            return results
        replays = [one for one in replays if results[one][0] == Fate.CONFLICT]


def _result(wanted: Correction, now: Annotation | None) -> Result:
    if now is None:
        return Fate.ORPHANED, "Its words are no longer there."
    if now.label == wanted.label and wanted.head in (None, now.head):
        return Fate.FIXED, ""
    if now.label not in (wanted.expected_label, wanted.label):
        return Fate.CONFLICT, f"It is now {now.label}."
    if now.head is not None and now.head not in (wanted.expected_head, wanted.head):
        return Fate.CONFLICT, "It now has another head."
    return Fate.APPLIES, ""
