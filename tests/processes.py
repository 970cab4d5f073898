"""The server as a process of its own."""

import re
import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def served(db, *arguments, command=(sys.executable, "-m", "adjudica"), **popen):
    """The process, with its address as `url`."""
    line = [*command, "serve", "--no-browser", "--port", "0", "--db", db, *arguments]
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True, **popen) as process:
        try:
            said = ""
            while not (address := re.search(r"http://[\d.]+:\d+", said)):
                more = process.stderr.readline()
                assert more, f"The server did not start: {said}"
                said += more
            process.url = address[0]
            yield process
        finally:
            process.terminate()
