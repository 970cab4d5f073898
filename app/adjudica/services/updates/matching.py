"""Finding each sentence of one edition in the next, and each of its words."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray
from rapidfuzz.distance import Indel

from adjudica.corpus.occurrences import locate
from adjudica.corpus.tables import Tables
from adjudica.detection.main_layers import main_layers

LEAST_SIMILARITY = 0.5
"""Of the words of a sentence and its edited version."""
NEIGHBOURS_TRIED = 8
WORDS_AT_AN_END = 3
REWORDINGS_SHOWN = 50


class _Sentence(NamedTuple):
    start: int
    words: tuple[int, ...]
    id: str | None
    path: str
    labels: int
    before: int
    after: int
    whole_file: int
    """These last four are hashes: of its annotation, and of the words around it."""


Key = Callable[[_Sentence], Hashable]

# The surest evidence comes first. An id alone comes after the words, because many corpora number
# their sentences anew. Most of these only tell apart sentences that have the same words.
_SAME: tuple[Key, ...] = (
    lambda one: one.id and (one.path, one.id, one.words),
    lambda one: one.id and (one.id, one.words),
    lambda one: (one.path, one.whole_file, one.words),
    lambda one: (one.words, one.labels, one.before, one.after),
    lambda one: (one.words, one.labels),
    lambda one: (one.words, one.before, one.after),
    lambda one: (one.words, one.before),
    lambda one: (one.words, one.after),
    lambda one: (one.words, one.path),
)
_NAMED: tuple[Key, ...] = (lambda one: one.id and (one.path, one.id), lambda one: one.id)
_ALIKE: tuple[Key, ...] = (
    lambda one: one.words[:WORDS_AT_AN_END],
    lambda one: one.words[-WORDS_AT_AN_END:],
)


@dataclass(frozen=True)
class SentenceCounts:
    same: int
    edited: int
    """In their words."""
    moved: int
    """To another file. These are among the same or the edited ones."""
    removed: int
    added: int


@dataclass(frozen=True)
class Rewording:
    """Words that differ in a matched sentence. One side is empty where words came or went."""

    before: str
    after: str
    file: str
    line: int
    """Of their sentence in the new files."""


@dataclass(frozen=True)
class Matching:
    tokens: NDArray[np.int64]
    """For each old token the new one, or -1."""
    counts: SentenceCounts
    rewordings: list[Rewording]
    """The first few."""


def match_sentences(old_tables: Tables, new_tables: Tables) -> Matching:
    layers = [name for name in main_layers(old_tables) if name in new_tables.layers]
    old, new = _sentences(old_tables, layers), _sentences(new_tables, layers)
    pairs: dict[int, int] = {}
    for key in _SAME:
        _pair_by(key, old, new, pairs)
    _pair_by(lambda one: one.words, old, new, pairs, uneven=True)
    same = len(pairs)
    for key in _NAMED:
        _pair_by(key, old, new, pairs)
    _pair_neighbours(old, new, pairs)
    for key in _ALIKE:
        _pair_by(key, old, new, pairs)

    tokens = np.full(old_tables.tokens.height, -1)
    for one, other in ((old[at], new[to]) for at, to in pairs.items()):
        for start, new_start, size in _common_runs(one.words, other.words):
            at, to = one.start + start, other.start + new_start
            tokens[at : at + size] = np.arange(to, to + size)
    moved = sum(old[at].path != new[to].path for at, to in pairs.items())
    found = len(pairs)
    counts = SentenceCounts(same, found - same, moved, len(old) - found, len(new) - found)
    rewordings = (
        rewording
        for at, to in sorted(list(pairs.items())[same:])
        for rewording in _rewordings(old_tables, old[at], new_tables, new[to])
    )
    return Matching(tokens, counts, list(islice(rewordings, REWORDINGS_SHOWN)))


def _rewordings(
    old_tables: Tables, old: _Sentence, new_tables: Tables, new: _Sentence
) -> Iterator[Rewording]:
    def words(tables: Tables, start: int, end: int) -> str:
        return " ".join(tables.tokens["word"][start:end])

    first_word = pl.DataFrame({"token": [new.start]}, {"token": pl.UInt32})
    line = locate(new_tables, first_word)["lines"][0][0]
    at, to = old.start, new.start
    ends = (len(old.words), len(new.words), 0)
    for start, new_start, size in [*_common_runs(old.words, new.words), ends]:
        before = words(old_tables, at, old.start + start)
        after = words(new_tables, to, new.start + new_start)
        if before or after:
            yield Rewording(before, after, new.path, line)
        at, to = old.start + start + size, new.start + new_start + size


def _pair_by(
    key: Key,
    old: Sequence[_Sentence],
    new: Sequence[_Sentence],
    pairs: dict[int, int],
    *,
    uneven: bool = False,
) -> None:
    """Sentences left over with one key are paired in order, if both sides have as many."""
    groups: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, (sentences, taken) in enumerate([(old, set(pairs)), (new, set(pairs.values()))]):
        for number, sentence in enumerate(sentences):
            if number not in taken and (value := key(sentence)):
                groups[value][side].append(number)
    for olds, news in groups.values():
        if uneven or len(olds) == len(news):
            for at, to in zip(olds, news, strict=False):
                if _similarity(old[at], new[to]) >= LEAST_SIMILARITY:
                    pairs[at] = to


def _pair_neighbours(
    old: Sequence[_Sentence], new: Sequence[_Sentence], pairs: dict[int, int]
) -> None:
    """An edited sentence mostly still stands beside the one that it followed, or preceded."""
    free = set(range(len(new))) - set(pairs.values())
    for step, last in ((1, -1), (-1, len(new))):
        for at in range(len(old))[::step]:
            if at not in pairs:
                near = free.intersection(range(last, last + step * NEIGHBOURS_TRIED, step))
                scored = [(_similarity(old[at], new[to]), -abs(to - last), to) for to in near]
                if scored and max(scored)[0] >= LEAST_SIMILARITY:
                    pairs[at] = max(scored)[2]
                    free.remove(pairs[at])
            last = pairs.get(at, last)


def _similarity(one: _Sentence, other: _Sentence) -> float:
    return 1.0 if one.words == other.words else Indel.normalized_similarity(one.words, other.words)


def _common_runs(old: tuple[int, ...], new: tuple[int, ...]) -> list[tuple[int, int, int]]:
    if old == new:
        return [(0, 0, len(old))]
    return [(run.a, run.b, run.size) for run in Indel.editops(old, new).as_matching_blocks()]


def _sentences(tables: Tables, layers: Sequence[str]) -> list[_Sentence]:
    numbers = tables.array("sentence")
    own, starts = np.unique(numbers, return_index=True)
    codes = tables.array("folded").tolist()
    words = [tuple(codes[start:end]) for start, end in pairwise([*starts.tolist(), len(codes)])]
    hashes = [0, *map(hash, words), 0]
    paths = tables.files["path"].gather(tables.file_of(pl.Series(starts))).to_list()
    whole_files: dict[str, int] = {}
    for path, sentence in zip(paths, hashes[1:-1], strict=True):
        whole_files[path] = hash((whole_files.get(path, 0), sentence))

    labels = np.zeros(tables.sentences.height, np.uint64)
    for name in layers:
        rows = tables.occurrences[name]
        tokens = rows["token"].to_numpy()
        place = tokens - starts[np.searchsorted(own, numbers[tokens])]
        facts = pl.DataFrame({"place": place, "label": rows["label"].to_physical()})
        np.add.at(labels, numbers[tokens], facts.hash_rows().to_numpy())
    columns = zip(
        starts.tolist(),
        words,
        tables.sentences["id"].gather(own).to_list(),
        paths,
        labels[own].tolist(),
        hashes[:-2],
        hashes[2:],
        map(whole_files.get, paths),
        strict=True,
    )
    return list(map(_Sentence._make, columns))
