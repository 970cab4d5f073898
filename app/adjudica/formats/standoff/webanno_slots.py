"""The slots of WebAnno spans, which point at other spans: `1-4`, or `1-4[7]` with an id.

A span with slots has two columns for them: its roles, and their targets, each parted by `;`.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from adjudica.corpus.errors import Refused
from adjudica.formats.standoff.webanno_annotations import Annotation, split_value
from adjudica.formats.standoff.webanno_table import Table, items


@dataclass(frozen=True)
class Target:
    """What one reference in a column of targets meant before any edit."""

    column: int
    reference: str
    spans: list[Annotation]
    """Several where a slot takes any type of span, and the reference has no id."""
    id: str
    """The id that the first of them had."""

    def renamed(self) -> str:
        """The reference that names the same span now."""
        address, span = split_value(self.reference)[0], self.spans[0]
        if len(self.spans) > 1:
            if any(one.address != address for one in self.spans):
                raise Refused("A slot points at this word, and does not say at which of its spans.")
            return self.reference
        if (span.address, span.id) == (address, self.id):
            return self.reference
        return f"{span.address}[{span.id}]" if span.id else span.address


def slot_targets(table: Table, annotations: Sequence[Annotation]) -> Iterator[Target]:
    spans = [one for one in annotations if one.type.sort == "SP"]
    by_id = {span.id: span for span in spans if span.id}
    by_address = defaultdict(list)
    for span in spans:
        by_address[span.address].append(span)
    declared = {kind.name for kind in table.types}
    for kind in table.types:
        for column in kind.slot_targets:
            wanted = kind.columns[column]
            if wanted.endswith(".type.Token"):
                continue
            takes_any = wanted not in declared
            stacked = (item for row in table.rows for item in items(row.cells[column]))
            for reference in dict.fromkeys(one for item in stacked for one in item.split(";")):
                address, name = split_value(reference)
                if name:
                    found = [by_id[name]] if name in by_id else []
                else:
                    there = by_address[address]
                    found = [one for one in there if takes_any or one.type.name == wanted]
                    found = [one for one in found if not one.id] or found
                if found:
                    yield Target(column, reference, found, found[0].id)
