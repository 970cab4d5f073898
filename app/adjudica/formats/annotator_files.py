"""Reading each annotator's files apart, where one corpus holds those of several."""

from collections.abc import Sequence
from dataclasses import replace

from adjudica.corpus.tables import Tables
from adjudica.formats.files import CorpusFile
from adjudica.formats.loading import read_tables
from adjudica.formats.standoff.webanno_projects import annotators_of


def has_several_annotators(files: Sequence[CorpusFile]) -> bool:
    return len(annotators_of([file.dialect for file in files])) > 1


def read_by_annotator(
    files: Sequence[CorpusFile], ids: Sequence[int] | None = None
) -> dict[str, Tables]:
    """`ids` are those of the blocks of all files, and a project's file is one block.

    Each annotator's file gets the id of the file that the corpus reads for that document, so that
    settling a disagreement corrects that one.
    """
    owners = [file.dialect for file in files for _ in file.blocks]
    id_of = {
        dialect.get("document"): id
        for dialect, id in zip(owners, ids or range(len(owners)), strict=True)
        if not dialect.get("unread")
    }

    def read(annotator: str) -> Tables:
        own = [file for file in files if file.dialect.get("annotator") == annotator]
        own_ids = [id_of[file.dialect["document"]] for file in own]
        return read_tables([replace(file, dialect={}) for file in own], ids=own_ids)

    return {name: read(name) for name in annotators_of([file.dialect for file in files])}
