"""The layers that a screen offers at once, and those that it folds away."""

from dataclasses import dataclass

from app.corpus.layers import Kind
from app.corpus.tables import Tables

MOST_OFFERED = 9


@dataclass(frozen=True)
class LayerChoice:
    main: list[str]
    others: list[str]


def layer_choice(tables: Tables) -> LayerChoice:
    """A treebank has a layer for each feature, and most words lack most of them."""
    main = [
        name
        for name, layer in tables.layers.items()
        if layer.kind != Kind.TOKEN or tables.occurrences[name].height == tables.tokens.height
    ]
    kept = sorted(main, key=lambda name: tables.layers[name].kind == Kind.TOKEN)[:MOST_OFFERED]
    main = [name for name in main if name in kept]
    return LayerChoice(main, [name for name in tables.layers if name not in main])
