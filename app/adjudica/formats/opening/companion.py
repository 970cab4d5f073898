"""A file that belongs to another, such as the text beside a brat file. It has no words itself."""

from collections.abc import Sequence

from adjudica.corpus.edits import Edit
from adjudica.corpus.errors import Refused
from adjudica.corpus.reading import Reading
from adjudica.formats.base import Dialect, Format, Likeness


def _refuse(text: str, dialect: Dialect, edits: Sequence[Edit]) -> str:
    raise Refused("This file holds no annotation, and is never edited.")


COMPANION = Format(
    "companion",
    "Text beside an annotation file",
    recognise=lambda source: Likeness.NO,
    find_dialect=lambda source, options: {},
    cut=lambda text, dialect: [text],
    read=lambda blocks, dialect, wanted: Reading(len(blocks)),
    apply=_refuse,
)
