"""Locking files against edits."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from adjudica.services.corpora import OpenCorpus, Settings, change_settings
from adjudica.services.tables import current_tables


def set_locked(corpus: OpenCorpus, paths: Sequence[str], *, locked: bool) -> int:
    """Lock or unlock files and folders. Returns how many files they hold."""
    tables = current_tables(corpus)
    files = set(tables.files["path"].filter(tables.files_under(paths)))

    def change(old: Settings) -> Settings:
        kept = set(old.locked) - files
        return replace(old, locked=sorted(kept | files if locked else kept))

    change_settings(corpus, change)
    return len(files)


def locked_scopes(paths: Sequence[str], locked: Collection[str]) -> dict[str, int]:
    """The locked files, with a folder in place of all of its own; each with its number of files."""

    def outwards(path: str) -> list[str]:
        return [path, *map(str, PurePosixPath(path).parents[:-1])]

    locked = set(locked)
    partly_open = {scope for path in paths if path not in locked for scope in outwards(path)}
    return Counter(
        next(scope for scope in reversed(outwards(path)) if scope not in partly_open)
        for path in paths
        if path in locked
    )
