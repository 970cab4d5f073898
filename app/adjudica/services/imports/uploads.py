"""Uploaded files, kept on disk between their preview and their import."""

import json
import re
import shutil
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

from adjudica.corpus.errors import NotFound, Refused
from adjudica.formats.opening.sources import RawFile, unpack
from adjudica.services.workspace import Workspace

KEPT_FOR_SECONDS = 24 * 3600
NAMES = "names.json"


def store_upload(workspace: Workspace, files: Iterable[tuple[str, BinaryIO]]) -> str:
    """Returns an id that cannot be guessed. A file's own name never becomes a path here."""
    _sweep(workspace)
    upload = uuid4().hex
    folder = workspace.folder / "uploads" / upload
    folder.mkdir(parents=True)
    try:
        _copy(files, folder)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return upload


def uploaded_names(workspace: Workspace, upload: str) -> list[str]:
    names: list[str] = json.loads((_folder(workspace, upload) / NAMES).read_text())
    return names


def uploaded_files(workspace: Workspace, upload: str) -> list[RawFile]:
    folder = _folder(workspace, upload)
    names = enumerate(uploaded_names(workspace, upload))
    return unpack(RawFile(name, (folder / str(number)).read_bytes()) for number, name in names)


def discard_upload(workspace: Workspace, upload: str) -> None:
    """Delete it, if it is still there: another import may have used the same upload."""
    with suppress(NotFound):
        shutil.rmtree(_folder(workspace, upload), ignore_errors=True)


def _copy(files: Iterable[tuple[str, BinaryIO]], folder: Path) -> None:
    names: list[str] = []
    for name, content in files:
        with (folder / str(len(names))).open("wb") as copy:
            shutil.copyfileobj(content, copy)
        names.append(name)
    if not names:
        raise Refused("Choose at least one file.")
    (folder / NAMES).write_text(json.dumps(names))


def _folder(workspace: Workspace, upload: str) -> Path:
    folder = workspace.folder / "uploads" / upload
    if not re.fullmatch("[0-9a-f]{32}", upload) or not (folder / NAMES).exists():
        raise NotFound("This upload has been used already, or is over a day old. Upload it again.")
    return folder


def _sweep(workspace: Workspace) -> None:
    for folder in workspace.folder.glob("uploads/*"):
        with suppress(OSError):  # another request may be deleting it
            if folder.stat().st_mtime < time.time() - KEPT_FOR_SECONDS:
                shutil.rmtree(folder)
