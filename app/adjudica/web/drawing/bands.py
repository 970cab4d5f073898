"""Each layer as a horizontal band: labels in a row, bars, arcs or a tree."""

from dataclasses import dataclass, field, replace

from adjudica.corpus.layers import Kind, Layer
from adjudica.services.review.sentences import Annotation, Tier
from adjudica.web.drawing.columns import Columns, label_lines, label_width, runs

LINE = 15
CHIP = 19
STEP = 24
TREE_STEP = 34
CORNER = 7
LABEL_REACH = 110


@dataclass(frozen=True)
class Figure:
    """An annotation as drawn. Its label is centred on `x`, and `y` is the label's top."""

    annotation: Annotation
    columns: list[int]
    x: float
    y: float
    width: float
    lines: list[str]
    path: str = ""
    bars: list[tuple[float, float]] = field(default_factory=list)
    """The centres and widths of a span's parts between its gaps."""
    dashed: bool = False

    @property
    def height(self) -> float:
        return CHIP + LINE * (len(self.lines) - 1)


@dataclass(frozen=True)
class Band:
    layer: Layer
    height: float
    figures: list[Figure]

    @property
    def is_structure(self) -> bool:
        """Arcs and branches need the words right below them."""
        return self.layer.tree or self.layer.kind == Kind.RELATION


def band_for(tier: Tier, columns: Columns) -> Band:
    draw = {Kind.TOKEN: _row, Kind.RELATION: _arcs, Kind.SPAN: _tree if tier.layer.tree else _bars}
    return draw[tier.layer.kind](tier, columns)


def _figure(tier: Tier, one: Annotation, own: list[int], x: float, y: float, path: str) -> Figure:
    kind = tier.layer.kind
    return Figure(one, own, x, y, label_width(one.label, kind), label_lines(one.label, kind), path)


def _label_near(end: float, middle: float, width: float) -> float:
    """A label's x: the middle, but near enough to the word at `end` to be seen along with it."""
    reach = LABEL_REACH + width / 2
    return round(min(max(middle, end - reach), end + reach), 1)


def _row(tier: Tier, columns: Columns) -> Band:
    figures = [
        _figure(tier, one, own, columns.centre(own[0]), 2, "")
        for one in tier.annotations
        for own in [columns.of(one)]
    ]
    height = max((figure.height for figure in figures), default=CHIP)
    return Band(tier.layer, height + STEP - CHIP, figures)


def _stack(stretches: list[range], size: int) -> list[int]:
    """A level from 1 for each stretch, above all earlier ones that it meets."""
    skyline, levels = [0] * size, []
    for stretch in stretches:
        levels.append(max((skyline[at] for at in stretch), default=0) + 1)
        skyline[stretch.start : stretch.stop] = [levels[-1]] * len(stretch)
    return levels


def _inner_first(tier: Tier, columns: Columns) -> list[tuple[Annotation, list[int]]]:
    found = [(one, columns.of(one)) for one in tier.annotations]
    return sorted(found, key=lambda pair: (len(pair[1]), -pair[0].slot))


def _extents(spans: list[tuple[Annotation, list[int]]]) -> list[range]:
    return [range(own[0], own[-1] + 1) for _, own in spans]


def _bars(tier: Tier, columns: Columns) -> Band:
    spans = sorted(_inner_first(tier, columns), key=lambda pair: pair[1][-1] - pair[1][0])
    levels = _stack(_extents(spans), len(columns.index))
    figures = []
    for (one, own), level in zip(spans, levels, strict=True):
        bars = [columns.stretch(run[0], run[-1]) for run in runs(own)]
        (middle, width), y = bars[0], 2 + (level - 1) * STEP
        start = middle + width / 2 * (1 if columns.mirrored else -1)
        x = _label_near(start, middle, label_width(one.label, Kind.SPAN))
        path = f"M{middle} {y + CHIP / 2}H{bars[-1][0]}" if len(bars) > 1 else ""
        figures.append(replace(_figure(tier, one, own, x, y, path), bars=bars, dashed=True))
    return Band(tier.layer, max(levels, default=1) * STEP, figures)


def _arcs(tier: Tier, columns: Columns) -> Band:
    """Draw relations as arcs. A root, or a relation to another sentence, comes from the top."""
    ends = [
        (one, columns.of(one)[0], columns.index.get(-1 if one.anchor is None else one.anchor))
        for one in tier.annotations
    ]
    arcs = [(one, own, head) for one, own, head in ends if head is not None and head != own]
    arcs.sort(key=lambda arc: abs(arc[1] - arc[2]))
    stubs = [(one, own) for one, own, head in ends if head in (None, own)]
    levels = _stack([range(*sorted(arc[1:])) for arc in arcs], len(columns.index))
    above = _stack([range(own, own + 1) for _, own in stubs], len(columns.index))
    top = max(levels, default=0)
    floor = (top + max(above, default=0)) * STEP + 12
    figures = []
    for (one, own), level in zip(stubs, above, strict=True):
        x, y = columns.centre(own), floor - 10 - (top + level) * STEP
        stub = _figure(tier, one, [own], x, y, f"M{x} {y + CHIP}{_arrow(floor)}")
        figures.append(replace(stub, dashed=one.anchor is not None))
    for (one, own, head), level in reversed(list(zip(arcs, levels, strict=True))):
        end, y = columns.centre(own), floor - 10 - level * STEP
        turn = CORNER if end > columns.centre(head) else -CORNER
        # Arcs leave a head beside its middle, the higher ones nearer to it, so that none cross.
        start = columns.centre(head) + turn / CORNER * max(13 - 2 * level, 4)
        path = (
            f"M{start} {floor}V{y + CHIP / 2 + CORNER}q0 {-CORNER} {turn} {-CORNER}"
            f"H{end - turn}q{turn} 0 {turn} {CORNER}{_arrow(floor)}"
        )
        x = _label_near(end, (start + end) / 2, label_width(one.label, Kind.RELATION))
        figures.append(_figure(tier, one, columns.of(one), x, y, path))
    return Band(tier.layer, floor, figures)


def _arrow(floor: float) -> str:
    return f"V{floor}m-3.5 -6l3.5 6l3.5 -6"


def _tree(tier: Tier, columns: Columns) -> Band:
    """Each node is a bar with a line down to each child, so crossing branches simply cross."""
    nodes = _inner_first(tier, columns)
    levels = _stack(_extents(nodes), len(columns.index))
    floor = max(levels, default=0) * TREE_STEP + 4
    highest = [(columns.centre(column), float(floor)) for column in range(len(columns.index))]
    figures = []
    for (one, own), level in zip(nodes, levels, strict=True):
        children = list(dict.fromkeys(highest[column] for column in own))
        first, last = children[0][0], children[-1][0]
        # The middle of a node with a gap may lie right above a word that is not its own.
        x = round((first + last) / 2, 1) if len(runs(own)) == 1 else first
        y = floor - level * TREE_STEP
        path = f"M{first} {y + CHIP / 2}H{last}" + "".join(
            f"M{child_x} {y + CHIP / 2}V{child_y}" for child_x, child_y in children
        )
        figures.append(_figure(tier, one, own, x, y, path))
        for column in own:
            highest[column] = x, y
    return Band(tier.layer, floor, figures[::-1])
