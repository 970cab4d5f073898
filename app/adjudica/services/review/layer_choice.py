"""The layers that a screen offers at once, and those that it folds away."""

from dataclasses import dataclass

from adjudica.corpus.tables import Tables
from adjudica.detection.main_layers import main_layers

MOST_OFFERED = 9


@dataclass(frozen=True)
class LayerChoice:
    main: list[str]
    others: list[str]


def layer_choice(tables: Tables) -> LayerChoice:
    main = main_layers(tables)[:MOST_OFFERED]
    return LayerChoice(main, [name for name in tables.layers if name not in main])
