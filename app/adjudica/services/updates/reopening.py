"""What becomes of verdicts. A type is reopened if it gains a minority occurrence."""

from collections import Counter, defaultdict
from dataclasses import asdict, dataclass, field

import polars as pl

from adjudica.corpus.errors import UserError
from adjudica.corpus.occurrences import identify
from adjudica.corpus.tables import Tables
from adjudica.detection.census import take_census
from adjudica.detection.counting import Counting
from adjudica.detection.minorities import find_types, minorities, usual_labels
from adjudica.services.corpora import OpenCorpus
from adjudica.services.judgments.verdicts import verdicts_where
from adjudica.services.tables import current_tables
from adjudica.services.updates.moves import Moves
from adjudica.services.updates.report import JudgedType, Reopened


@dataclass(frozen=True)
class VerdictFates:
    carried: list[JudgedType] = field(default_factory=list)
    reopened: list[Reopened] = field(default_factory=list)
    gone: list[JudgedType] = field(default_factory=list)


def verdict_fates(corpus: OpenCorpus, moves: Moves, new: Tables) -> VerdictFates:
    """`new` has the corrections that were carried over."""
    old, fates = current_tables(corpus), VerdictFates()
    for layer, types in _judged_types(corpus).items():
        set_aside, missing = corpus.settings.set_aside.get(layer, []), set(types)
        for counting, now in (
            find_types(new, layer, types, set_aside) if layer in new.layers else ()
        ):
            missing -= set(now["type"].unique())
            for text, count in sorted(_gains(old, moves, new, layer, counting, now).items()):
                judged, unit, pos = asdict(types.pop(text)), counting.type, bool(counting.pos)
                fates.reopened.append(Reopened(**judged, unit=unit, pos=pos, new_occurrences=count))
        if layer in old.layers and layer in new.layers:
            # No census has a method's own types, such as n-grams, so these are not taken for gone.
            had = find_types(old, layer, missing, set_aside)
            missing = {text for _, rows in had for text in rows["type"].unique()}
        for text, one in sorted(types.items()):
            (fates.gone if text in missing else fates.carried).append(one)
    return fates


def _judged_types(corpus: OpenCorpus) -> dict[str, dict[str, JudgedType]]:
    """By layer and type."""
    given = defaultdict(list)
    for verdict in verdicts_where(corpus):
        given[verdict.layer, verdict.type].append(verdict)
    judged: dict[str, dict[str, JudgedType]] = defaultdict(dict)
    for (layer, text), own in given.items():
        if values := ", ".join(dict.fromkeys(one.value for one in own if one.value)):
            notes = " ".join(one.note for one in own if one.note)
            judged[layer][text] = JudgedType(layer, text, values, notes)
    return judged


def _gains(
    old: Tables, moves: Moves, new: Tables, name: str, counting: Counting, now: pl.DataFrame
) -> Counter[str]:
    """How many new minority occurrences each type has. `now` are their rows in the new census."""
    try:
        before = take_census(old, name, counting).of_types(now["type"])
    except UserError:  # the old files could not be counted so
        return Counter()
    odd = minorities(take_census(new, name, counting), usual_labels(before))
    odd = odd.filter(pl.col("type").is_in(now["type"].unique().implode()))
    before = before.join(odd, on=["type", "compared"], how="semi")
    moved = map(moves.occurrence, identify(old, old.layer(name), before))
    seen = set(zip(moved, before["type"], before["compared"], strict=True))
    rows = zip(identify(new, new.layer(name), odd), odd["type"], odd["compared"], strict=True)
    return Counter(text for one, text, label in rows if (one, text, label) not in seen)
