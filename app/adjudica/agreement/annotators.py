"""An annotator is one annotation of the text: a person's, or a tagger's."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count, cycle
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from adjudica.agreement.splitting import fits_pieces, split_alike
from adjudica.corpus import schemas
from adjudica.corpus.errors import Refused, unknown
from adjudica.corpus.layers import Kind, Layer
from adjudica.corpus.tables import Tables

MOST_ANNOTATORS = 50

SIGNATURE = "annotator"
"""In a file with several annotations of a task, the layer that says who made each."""

_SKIPPED = ("_", "")


@dataclass(frozen=True, eq=False)
class Annotator:
    name: str
    tables: Tables
    layer: Layer
    rows: pl.DataFrame
    """The occurrences that count."""
    seen: NDArray[np.bool_]
    """For each token, whether this annotator judged it. If not, it is missing data."""


def annotator_of(name: str, tables: Tables, layer_name: str) -> Annotator:
    layer = tables.layer(layer_name)
    rows = tables.occurrences[layer.name]
    if layer.bookkeeping:
        rows = rows.filter(~pl.col("label").cast(pl.String).str.contains(layer.bookkeeping))
    if not labels_every_word(layer):
        return Annotator(name, tables, layer, rows, np.ones(tables.tokens.height, dtype=bool))
    if not layer.bundle:  # there, `_` is the judgment that the word has no features
        rows = rows.filter(~pl.col("label").is_in(_SKIPPED))
    return Annotator(name, tables, layer, rows, _token_mask(tables, rows["token"]))


def labels_every_word(layer: Layer) -> bool:
    """Whether a word without a label was skipped. On other layers, no label is a judgment too."""
    return layer.kind == Kind.TOKEN or layer.is_dependency_tree


def annotators_in(
    sources: Mapping[str, Tables], layer: str, *, keep_first_words: bool = False
) -> list[Annotator]:
    """The annotators in some named corpora. `layer` is one name, or several joined by commas.

    Words are split at the edges of everyone's spans. Adjudication needs `keep_first_words`, since
    it can only edit the words that the first corpus has.
    """
    layers = _layer_names(layer, sources.values())
    if len(layers) > 1 and len(sources) == 1:
        (tables,) = sources.values()
        names = distinct(layers)
        return [annotator_of(name, tables, own) for name, own in zip(names, layers, strict=True)]
    if len(layers) not in (1, len(sources)):
        raise Refused(f"Name one layer, or one for each of the {len(sources)} annotators.")
    for (name, tables), own in zip(sources.items(), cycle(layers)):
        if len(sources) > 1 and own not in tables.layers:
            raise unknown("layer", own, tables.layers, f"Those are the layers of {name}.")
    texts = list(sources.values())
    if texts[1:] and all(fits_pieces(one.layer(own)) for one, own in zip(texts, cycle(layers))):
        split = split_alike(texts)
        texts = [texts[0], *split[1:]] if keep_first_words else split
    annotators = []
    for name, tables, own in zip(sources, texts, cycle(layers), strict=False):
        found = _annotators_within(tables, own)
        if len(sources) > 1:
            found = [
                replace(one, name=f"{name}: {one.name}" if found[1:] else name) for one in found
            ]
        annotators += found
    return annotators


def layers_needed(layer: str) -> set[str]:
    """All that `annotators_in` may look at, so that a reader can skip the rest."""
    names = {layer, SIGNATURE, *_layer_names(layer, [])}
    later = {f"{name}.{number}" for name in names for number in range(2, MOST_ANNOTATORS + 2)}
    return names | later


def _layer_names(layer: str, sources: Iterable[Tables]) -> list[str]:
    if any(layer in tables.layers for tables in sources):
        return [layer]
    return [name.strip() for name in layer.split(",")]


def names_of_paths(paths: Sequence[Path]) -> list[str]:
    """The shortest names that tell the paths apart: of the files, their folders, or in full."""
    for names in [path.name for path in paths], [path.parent.name for path in paths]:
        if all(names) and len(set(names)) == len(paths):
            return names
    return distinct([str(path) for path in paths])


def distinct(names: Sequence[str]) -> list[str]:
    """The names, with a number added to each that is already taken."""
    taken: dict[str, None] = {}
    for name in names:
        numbered = (f"{name} ({number})" for number in count(2))
        taken[next(one for one in chain([name], numbered) if one not in taken)] = None
    return list(taken)


def _annotators_within(tables: Tables, layer_name: str) -> list[Annotator]:
    """The annotations that one corpus holds as the layers NAME, NAME.2, NAME.3 and so on."""
    if tables.layer(layer_name).kind != Kind.TOKEN and SIGNATURE in tables.layers:
        return _by_signature(tables, layer_name)
    names = [layer_name + suffix for suffix in _suffixes(tables, layer_name)]
    return [annotator_of(name, tables, name) for name in names]


def comparable(annotators: Sequence[Annotator]) -> list[Annotator]:
    """The same annotators with one kind of layer, or the reason why they cannot be compared."""
    if len(annotators) < 2:
        raise Refused(
            "Agreement needs two annotators or more. Give a file or folder for each, "
            "or name a layer for each, as in col2,col3."
        )
    if len(annotators) > MOST_ANNOTATORS:
        raise Refused(f"{len(annotators)} annotators are too many: the most is {MOST_ANNOTATORS}.")
    model = next((one for one in annotators if one.layer.kind == Kind.SPAN), annotators[0])
    return [_with_kind_of(model, one) for one in annotators]


def _with_kind_of(model: Annotator, one: Annotator) -> Annotator:
    """`one`, if its layer is of the same kind as the model's or can be read so. Else refuse."""
    if (one.layer.kind, one.layer.tree) == (model.layer.kind, model.layer.tree):
        return one
    # A column of nothing but O cannot show a reader that it was meant for spans.
    if model.layer.kind == Kind.SPAN and one.rows["label"].unique().to_list() == ["O"]:
        layer = replace(one.layer, kind=Kind.SPAN)
        return replace(one, layer=layer, rows=schemas.OCCURRENCES[Kind.SPAN].to_frame())
    raise Refused(
        f"{model.name} has {model.layer.kind} labels in '{model.layer.name}', but {one.name} has "
        f"{one.layer.kind} labels in '{one.layer.name}'. Compare layers of one kind."
    )


def _suffixes(tables: Tables, name: str) -> list[str]:
    found = (re.fullmatch(rf"{re.escape(name)}(|\.\d+)", layer) for layer in tables.layers)
    return [match[1] for match in found if match]


def _by_signature(tables: Tables, layer_name: str) -> list[Annotator]:
    """Gather each person's work, which may be one task's first annotation and another's second."""
    whole = annotator_of(layer_name, tables, layer_name)
    nobody = replace(whole, rows=whole.rows.clear(), seen=np.zeros_like(whole.seen))
    people: dict[str, Annotator] = {}
    for suffix in _suffixes(tables, SIGNATURE):
        rows = tables.occurrences.get(layer_name + suffix, nobody.rows)
        signatures = tables.occurrences[SIGNATURE + suffix]
        for (name,), signed in signatures.group_by("label", maintain_order=True):
            person = people.get(name, replace(nobody, name=name))
            # Of two annotations of a task by one person, the first counts.
            seen = _token_mask(tables, signed["token"]) & ~person.seen
            own = pl.concat([person.rows, rows.filter(seen[rows["token"].to_numpy()])])
            people[name] = replace(person, rows=own.sort("token"), seen=person.seen | seen)
    return list(people.values())


def _token_mask(tables: Tables, tokens: pl.Series) -> NDArray[np.bool_]:
    found = np.zeros(tables.tokens.height, dtype=bool)
    found[tokens.to_numpy()] = True
    return found
