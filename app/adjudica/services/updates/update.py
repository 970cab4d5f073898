"""Previewing an update, making it, and looking at it afterwards."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from pydantic import TypeAdapter

from adjudica.corpus.errors import NotFound, Refused
from adjudica.corpus.progress import Progress, part_of, silent
from adjudica.formats.base import ReadOptions
from adjudica.formats.files import CorpusFile, open_files
from adjudica.services.actions import find_action
from adjudica.services.changes.locks import locked_scopes
from adjudica.services.corpora import OpenCorpus
from adjudica.services.imports.editions import hidden_edition, publish, sweep, write_files
from adjudica.services.imports.uploads import uploaded_files
from adjudica.services.tables import file_outlines, remember
from adjudica.services.updates.comparing import (
    Newer,
    compare,
    last_action,
    match_files,
    options_as_before,
)
from adjudica.services.updates.report import Report
from adjudica.services.updates.storing import carry_over
from adjudica.store.models import Action, Corpus, UpdateReport


def preview_update(
    corpus: OpenCorpus, files: Sequence[CorpusFile], progress: Progress = silent
) -> Report:
    return compare(corpus, match_files(corpus, files, part_of(progress, 0, 0.8))).report


def preview_upload(corpus: OpenCorpus, upload: str, options: ReadOptions) -> Report:
    """It is kept until someone acts on the corpus, so that its pages can be turned."""

    def compute(corpus: OpenCorpus, progress: Progress) -> Report:
        files = uploaded_update(corpus, upload, options, part_of(progress, 0, 0.2))
        return preview_update(corpus, files, part_of(progress, 0.2, 1))

    key = corpus.key("update", upload, options, last_action(corpus), *corpus.settings.locked)
    return corpus.prepared(key, "Comparing the files", compute)


def uploaded_update(
    corpus: OpenCorpus, upload: str, options: ReadOptions, progress: Progress
) -> list[CorpusFile]:
    raw = uploaded_files(corpus.workspace, upload)
    return open_files(raw, options_as_before(corpus, options), progress).files


def update_corpus(
    corpus: OpenCorpus,
    files: Sequence[CorpusFile],
    progress: Progress = silent,
    *,
    force: bool = False,
) -> tuple[Report, Action | None]:
    """All of it or nothing. There is no action where the corpus has these very files already."""
    workspace = corpus.workspace
    newer = match_files(corpus, files, part_of(progress, 0, 0.5))
    compared = compare(corpus, newer)
    if compared.report.is_same:
        return compared.report, None
    if compared.report.doubts and not force:
        advice = "Nothing was changed. If these are the right files, force the update (--force)."
        raise Refused(" ".join([*compared.report.doubts, advice]))
    sweep(workspace)
    with hidden_edition(workspace) as edition:
        ids = newer.tables.blocks["id"].to_list()
        write_files(workspace, edition, files, part_of(progress, 0.7, 1), ids)
        with corpus.write() as (session, now):
            if (last_action(now), now.revision) != (compared.last_action, corpus.revision):
                compared = compare(now, newer)
            row = session.get_one(Corpus, corpus.id)
            row.revision += 1
            row.settings = asdict(replace(now.settings, locked=_still_locked(now, newer)))
            publish(session, edition, row, newer.tables.tokens.height)
            updated = replace(now, edition=edition, revision=row.revision)
            action = carry_over(session, updated, compared, corpus.edition)
    remember(updated, replace(newer.tables, revision=updated.revision))
    return compared.report, action


def stored_report(corpus: OpenCorpus, action_id: int) -> tuple[Report, Action]:
    with corpus.read() as session:
        action = find_action(session, corpus, action_id)
        stored = session.get(UpdateReport, action.id)
    if stored is None:
        raise NotFound(f"Action {action_id} is not an update.")
    return TypeAdapter(Report).validate_python(stored.report), action


def _still_locked(corpus: OpenCorpus, newer: Newer) -> list[str]:
    """A new file in a locked folder is locked too."""
    paths = [file.path for file in file_outlines(corpus)]
    scopes = tuple(f"{scope}/" for scope in locked_scopes(paths, corpus.settings.locked))
    return [file.path for file in newer.files if f"{file.path}/".startswith(scopes)]
