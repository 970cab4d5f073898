"""Making corrections again, in blocks that have been changed upstream."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

import polars as pl

from adjudica.corpus.errors import Refused, Unreadable
from adjudica.corpus.layers import NIL
from adjudica.corpus.occurrences import OccurrenceId, find
from adjudica.corpus.revising import revise
from adjudica.corpus.tables import Tables
from adjudica.formats.files import CorpusFile
from adjudica.formats.loading import read_blocks
from adjudica.services.changes.planning import ROOT, Step, edited_text
from adjudica.services.updates.report import Fate

Result = tuple[Fate, str]
"""With the reason, where it is not plain."""


@dataclass(frozen=True, eq=False)
class Replay:
    """A correction in the places of the new edition, with the label and head that it replaced."""

    step: Step
    change_set: int


@dataclass
class Draft:
    """The new edition, as the corrections go into it."""

    files: Sequence[CorpusFile]
    upstream: Sequence[str]
    tables: Tables
    texts: dict[int, str] = field(default_factory=dict)
    """By position, the blocks that have been changed."""

    def file(self, block: int) -> CorpusFile:
        file: CorpusFile = self.files[self.tables.blocks["file"][block]]
        return file

    def text(self, block: int) -> str:
        return self.texts.get(block, self.upstream[block])

    def rewrite(self, texts: Mapping[int, str]) -> None:
        """Raises `Unreadable`, and then changes nothing."""
        if not texts:
            return
        blocks, revision = sorted(texts), self.tables.revision + 1
        reading = read_blocks([replace(self.file(at), blocks=[texts[at]]) for at in blocks])
        changed = pl.DataFrame(
            [(at, texts[at].count("\n"), revision) for at in blocks],
            dict.fromkeys(("block", "lines", "revision"), pl.UInt32),
            orient="row",
        )
        self.tables = revise(self.tables, changed, reading, revision)
        self.texts |= texts


def states_at(
    tables: Tables, wanted: Sequence[tuple[str, OccurrenceId]]
) -> dict[tuple[str, OccurrenceId], tuple[str, int | None]]:
    """The label of each occurrence that exists, and on a dependency layer its head's place."""
    states = {}
    for name in {name for name, _ in wanted} & set(tables.layers):
        layer, ids = tables.layers[name], [one for own, one in wanted if own == name]
        rows = find(tables, layer, ids)
        heads: list[int | None] = [None] * rows.height
        if layer.tree and "anchor" in rows:
            places = tables.tokens["place"].gather(rows["anchor"])
            heads = places.cast(pl.Int64).fill_null(ROOT).to_list()
        for one, token, label, head in zip(ids, rows["token"], rows["label"], heads, strict=True):
            if token is not None:
                states[name, one] = NIL if label is None else label, head
    return states


def replay(draft: Draft, replays: Sequence[Replay]) -> dict[Replay, Result]:
    """A block takes all its corrections at once, or else by change set, or else one by one.

    Each pass serves all blocks together, because reading one costs about as much as reading many.
    """
    results: dict[Replay, Result] = {}
    queues: dict[int, list[list[Replay]]] = defaultdict(lambda: [[]])
    for one in replays:
        queues[one.step.block][0].append(one)
    while batches := {block: queue.pop(0) for block, queue in queues.items() if queue}:
        fitting = _judge(draft.tables, batches, results)
        refusals = _apply(draft, fitting)
        for block, own in fitting.items():
            waiting = [one for one in batches[block] if results[one][0] == Fate.CONFLICT]
            if block not in refusals:
                # One correction may have made the span that another is about.
                queues[block] += [waiting] * bool(waiting)
            elif len(own) == 1:
                results[own[0]] = Fate.CONFLICT, refusals[block]
            else:
                queues[block][:0] = _split(batches[block])
    return results


def _judge(
    tables: Tables, batches: Mapping[int, list[Replay]], results: dict[Replay, Result]
) -> dict[int, list[Replay]]:
    """Notes each one's result, and returns those that find what they expect to replace."""
    keys = {
        one: (one.step.correction.layer, one.step.correction.occurrence)
        for batch in batches.values()
        for one in batch
    }
    states = states_at(tables, list(keys.values()))
    fitting, taken = defaultdict(list), set()
    for one, key in keys.items():
        results[one] = _result(one.step, states.get(key))
        if key in taken:  # stacked spans move up a slot, so the next pass must look again
            results[one] = Fate.CONFLICT, "An earlier correction of these words is in conflict."
        elif results[one][0] == Fate.APPLIES:
            fitting[one.step.block].append(one)
            taken.add(key)
    return fitting


def _result(step: Step, state: tuple[str, int | None] | None) -> Result:
    if state is None:
        return Fate.ORPHANED, "Its words are no longer there."
    (label, head), wanted = state, step.correction
    if label == wanted.label and wanted.head in (None, head):
        return Fate.FIXED, ""
    if label not in (step.old_label, wanted.label):
        return Fate.CONFLICT, f"It is now {label}."
    if head is not None and head not in (step.old_head, wanted.head):
        return Fate.CONFLICT, "It now has another head."
    return Fate.APPLIES, ""


def _apply(draft: Draft, fitting: Mapping[int, list[Replay]]) -> dict[int, str]:
    """Returns, by block, why it was left as it was."""
    refusals, texts = {}, {}
    for block, own in fitting.items():
        try:
            texts[block] = edited_text(draft.file(block), draft.text(block), [o.step for o in own])
        except Refused as refusal:
            refusals[block] = str(refusal)
    earlier = {block: draft.text(block) for block in texts}
    problems = _problems(draft.tables)
    try:
        draft.rewrite(texts)
    except Unreadable as error:
        if len(texts) == 1:
            return refusals | dict.fromkeys(texts, f"It breaks the file: {error.faults[0].cause}")
        for block in texts:
            refusals |= _apply(draft, {block: fitting[block]})
        return refusals
    added = dict((_problems(draft.tables) - problems).keys())
    draft.rewrite({block: earlier[block] for block in added})
    return refusals | {block: f"It would add a problem: {cause}" for block, cause in added.items()}


def _problems(tables: Tables) -> Counter[tuple[int, str]]:
    return Counter(tables.problems.select("block", "cause").iter_rows())


def _split(batch: list[Replay]) -> list[list[Replay]]:
    change_sets = [list(own) for _, own in groupby(batch, lambda one: one.change_set)]
    return change_sets if len(change_sets) > 1 else [[one] for one in batch]
