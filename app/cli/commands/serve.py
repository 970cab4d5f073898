"""adjudica serve"""

import socket
import webbrowser
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli import options as option
from app.cli.terminal import progress_bar, tell
from app.corpus.errors import Refused

if TYPE_CHECKING:
    from app.formats.base import ReadOptions
    from app.services.workspace import Workspace


def command(
    paths: option.SomePaths = None,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    browser: Annotated[bool, typer.Option(help="Open the pages in a browser.")] = True,
    db: option.Db = None,
    format: option.FormatName = None,
    encoding: option.Encoding = "utf-8",
    columns: option.Columns = "",
    tag_names: option.TagNames = "",
) -> None:
    """Serve the pages and the API. Paths are imported first; an empty database gets a demo."""
    import uvicorn

    from app.services.importing import import_demo_if_empty
    from app.services.workspace import open_workspace
    from app.web.guard import is_loopback
    from app.web.server import create_app
    from app.web.urls import corpus_url

    if not is_loopback(host):
        raise Refused("Without accounts, the server listens on loopback only.")
    with closing(open_workspace(db)) as workspace, closing(_listen(host, port)) as listener:
        start = "/"
        if paths:
            reading = option.read_options(format, encoding, columns, tag_names)
            start = corpus_url(_import_once(workspace, paths, reading))
        else:
            import_demo_if_empty(workspace)
        url = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}{start}"
        tell(f"Adjudica is at {url} (Ctrl+C stops it)")
        if browser:
            webbrowser.open(url)
        config = uvicorn.Config(create_app(workspace), log_level="warning", access_log=False)
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise Refused(
            f"Cannot listen: {error.strerror}. Choose another --port or --host."
        ) from error
    # Connections inherit this. Without it, each response waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _import_once(workspace: "Workspace", paths: list[Path], reading: "ReadOptions") -> str:
    from app.cli.source import corpus_files
    from app.services.serving import import_or_resume

    first = paths[0].resolve()
    with progress_bar("Importing") as progress:
        name = first.name if first.is_dir() else first.stem
        return import_or_resume(workspace, name, corpus_files(paths, reading), progress).name
