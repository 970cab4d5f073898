"""Computing in a process of its own, so that the server's interpreter is left to the clicks."""

import multiprocessing
import os
import threading
import traceback
from collections.abc import Callable
from contextlib import closing, suppress
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from adjudica.corpus.errors import Refused, UserError
from adjudica.corpus.progress import Progress

NICENESS = 10
_TURNS = threading.Semaphore(2)
"""Each process holds a copy of the corpus, so further work waits."""

Value = TypeVar("Value")


def run_in_subprocess(work: Callable[[Progress], Value], progress: Progress) -> Value:
    """`work` and its result must pickle. If `progress` raises, the process is stopped."""
    while not _TURNS.acquire(timeout=0.2):
        progress(0)
    try:
        return _in_a_process(work, progress)
    finally:
        _TURNS.release()


def _in_a_process(work: Callable[[Progress], Value], progress: Progress) -> Value:
    context = multiprocessing.get_context("spawn")  # Polars does not survive a fork
    own, theirs = context.Pipe()
    process = context.Process(target=_carry_out, args=(theirs,), daemon=True)
    with closing(theirs):
        process.start()
    try:
        own.send(work)
        while isinstance(message := own.recv(), float):
            progress(message)
    except (EOFError, OSError) as error:
        raise Refused("The computation broke off, perhaps for lack of memory.") from error
    finally:
        process.kill()
        process.join()
        own.close()
    if isinstance(message, Exception):
        raise message
    result: Value = message
    return result


def _carry_out(connection: "Connection[Any, Any]") -> None:
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    with suppress(KeyboardInterrupt, EOFError, OSError):  # the server has been stopped
        try:
            connection.send(connection.recv()(lambda share: connection.send(float(share))))
        except UserError as error:
            connection.send(Refused(str(error)))
        except Exception:
            connection.send(RuntimeError(traceback.format_exc()))
