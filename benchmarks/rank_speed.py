"""`adjudica rank` beside Udapi: python benchmarks/rank_speed.py SHARED [RUNS]

Each side is a whole process that loads a million words of CoNLL-U (EWT four times over) and
counts each word's UPOS tags. They take turns, and each figure is the best of the runs.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

UDAPI = """
import collections, sys, udapi
words = udapi.Document(sys.argv[1]).nodes
collections.Counter((word.form.casefold(), word.upos) for word in words)
"""
ADJUDICA = "from app.cli.main import main; main()"


def measure(arguments):
    """Seconds on the clock, CPU seconds of all threads, and peak megabytes."""
    start = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen([sys.executable, "-c", *arguments], **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed: {arguments}")
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main(shared, runs="3"):
    sources = sorted(Path(shared, "real-errors/en-ewt/corpus").rglob("*.conllu"))
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder, "ewt.conllu")
        with corpus.open("wb") as file:
            file.writelines(source.read_bytes() for source in sources * 4)
        commands = [UDAPI, corpus], [ADJUDICA, "rank", corpus, "--layer", "upos", "--output", "tsv"]
        rounds = [[measure(command) for command in commands] for _ in range(int(runs))]
    udapi, own = ([min(x) for x in zip(*side, strict=True)] for side in zip(*rounds, strict=True))
    ratios = [theirs / ours for theirs, ours in zip(udapi, own, strict=True)]
    print("| | seconds | CPU seconds | peak MB |\n|---|---|---|---|")
    for name, figures in (("Udapi", udapi), ("`adjudica rank`", own), ("ratio", ratios)):
        print(f"| {name} | {' | '.join(f'{figure:,.1f}' for figure in figures)} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
