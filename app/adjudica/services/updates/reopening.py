"""Which types with a verdict gain minority occurrences in a new edition."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import polars as pl

from adjudica.corpus.errors import UserError
from adjudica.corpus.occurrences import identify
from adjudica.corpus.tables import Tables
from adjudica.detection.census import take_census
from adjudica.detection.counting import Counting
from adjudica.detection.minorities import find_types, minorities, usual_labels
from adjudica.services.corpora import OpenCorpus
from adjudica.services.judgments.verdicts import GivenVerdict, verdicts_where
from adjudica.services.tables import current_tables
from adjudica.services.updates.moves import Moves
from adjudica.services.updates.report import Reopened


def reopened_types(corpus: OpenCorpus, moves: Moves, new: Tables) -> list[Reopened]:
    """`new` has the corrections that were carried over."""
    judged: dict[str, dict[str, list[GivenVerdict]]] = defaultdict(lambda: defaultdict(list))
    for verdict in verdicts_where(corpus):
        if verdict.value and verdict.layer in new.layers:
            judged[verdict.layer][verdict.type].append(verdict)
    return [
        Reopened(
            layer,
            text,
            counting.type,
            bool(counting.pos),
            ", ".join(dict.fromkeys(str(one.value) for one in given[text])),
            " ".join(one.note for one in given[text] if one.note),
            count,
        )
        for layer, given in judged.items()
        for counting, gains in _gains(corpus, moves, new, layer, list(given))
        for text, count in sorted(gains.items())
    ]


def _gains(
    corpus: OpenCorpus, moves: Moves, new: Tables, name: str, types: list[str]
) -> Iterator[tuple[Counting, Counter[str]]]:
    old = current_tables(corpus)
    set_aside = corpus.settings.set_aside.get(name, [])
    for counting, now in find_types(new, name, types, set_aside):
        try:
            before = take_census(old, name, counting).of_types(now["type"])
        except UserError:  # the old files could not be counted so
            continue
        odd = minorities(take_census(new, name, counting), usual_labels(before))
        odd = odd.filter(pl.col("type").is_in(now["type"].unique().implode()))
        before = before.join(odd, on=["type", "compared"], how="semi")
        seen = {
            (moves.occurrence(one), text, label)
            for one, text, label in zip(
                identify(old, old.layer(name), before),
                before["type"],
                before["compared"],
                strict=True,
            )
        }
        ids = identify(new, new.layer(name), odd)
        rows = zip(ids, odd["type"], odd["compared"], strict=True)
        yield counting, Counter(text for one, text, label in rows if (one, text, label) not in seen)
