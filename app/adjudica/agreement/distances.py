"""How unlike two labels are, for weighted κ and α."""

import csv
import io
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from adjudica.agreement.bootstrap import Floats
from adjudica.agreement.pairing import Numbers
from adjudica.corpus.errors import Fault, Refused, Unreadable

DistanceTable = Mapping[tuple[str, str], float]
"""Holds each pair of different labels both ways round."""

_ROUNDING = 1e-12


@dataclass(frozen=True, eq=False)
class Distances:
    """Different labels are the `largest` distance apart, less their `closeness`.

    That keeps the matrix sparse, for a layer may have 50,000 labels.
    """

    largest: float
    closeness: sparse.csr_array

    def between(self, left: Numbers, right: Numbers) -> Floats:
        distances = self.largest * (left != right).astype(float)
        if self.closeness.nnz and len(left):
            distances -= self.closeness[left, right]
        return np.asarray(distances)

    def over_all_pairs(self, left: Floats, right: Floats) -> Floats:
        """The sum of distances from each label to each, given how many there are of each label."""
        different = left.sum(0) * right.sum(0) - (left * right).sum(0)
        total = self.largest * different - (left * (self.closeness @ right)).sum(0)
        return np.where(total > different * _ROUNDING, total, 0)


def distances_of(labels: Sequence[str], table: DistanceTable | None = None) -> Distances:
    """A pair that the table leaves out is as far apart as its farthest, and at least 1."""
    table = table or {}
    code = {label: number for number, label in enumerate(labels)}
    if table and not any(left in code for left, _ in table):
        raise Refused(
            "The table of distances has none of this layer's labels, which include: "
            f"{', '.join(labels[:10])}."
        )
    largest = max([1.0, *table.values()])
    closeness = sparse.dok_array((len(labels), len(labels)))
    for (left, right), distance in table.items():
        if left in code and right in code:
            closeness[code[left], code[right]] = largest - distance
    return Distances(largest, closeness.tocsr())


def read_distances(file: str, text: str) -> DistanceTable:
    """Rows of label, label and distance; or a square table with its labels on top and left."""
    table: dict[tuple[str, str], float] = {}
    for line, left, right, cell in _cells(file, text):
        distance = _number(cell)
        if distance is None or not 0 <= distance < math.inf:
            cause = f"'{cell}' is no distance. Write a number from 0 up, such as 0.5."
        elif left == right and distance:
            cause = f"{left} is at {cell} from itself. Give distances, not similarities."
        elif table.get((left, right), distance) != distance:
            cause = f"{left} and {right} already have the distance {table[left, right]:g}."
        else:
            if left != right:
                table[left, right] = table[right, left] = distance
            continue
        raise Unreadable([Fault(file, line, cause)])
    if not table:
        raise Unreadable([Fault(file, None, "No distances here. Write: label, label, distance.")])
    return table


def _cells(file: str, text: str) -> Iterator[tuple[int, str, str, str]]:
    separator = next((mark for mark in "\t;," if mark in text), " ")
    lines = io.StringIO(text.removeprefix("\ufeff"), newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader if any(row)]
    except csv.Error as error:
        raise Unreadable([Fault(file, reader.line_num, f"{error}.")]) from error
    header = rows[0][1] if rows else []
    if len(rows) > 2 and sorted(header[1:]) == sorted(row[0] for _, row in rows[1:]):
        for line, (left, *cells) in rows[1:]:
            pairs = zip(header[1:], cells, strict=False)
            yield from ((line, left, right, cell) for right, cell in pairs if cell)
        return
    has_header = len(rows) > 1 and header[-1].isalpha()
    for line, row in rows[has_header:]:
        if len(row) != 3:
            cause = f"A row has three cells: label, label, distance. This one has {len(row)}."
            raise Unreadable([Fault(file, line, cause)])
        yield line, row[0], row[1], row[2]


def _number(cell: str) -> float | None:
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return None
