"""A command that cannot write any file beyond some size."""

import os
import resource
import signal

from adjudica.cli.main import main
from tests.faults.server import FORKS


def cramped(most_bytes, *arguments, fatal=False):
    """Its exit code, and what it said. If `fatal`, the write that goes beyond kills it."""
    said, log = FORKS.Pipe(duplex=False)
    process = FORKS.Process(target=_run, args=(most_bytes, fatal, log, list(map(str, arguments))))
    process.start()
    log.close()
    with said, os.fdopen(said.fileno(), closefd=False) as text:
        message = text.read()
    process.join()
    return process.exitcode, message


def _run(most_bytes, fatal, log, arguments):
    os.dup2(log.fileno(), 2)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes))
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL if fatal else signal.SIG_IGN)
    main(arguments)
