"""How long a search takes, beside a plain Python loop that looks for two words.

    python benchmarks/search_speed.py PATH... [--words 1000000]

The files are repeated until they have so many words. The queries are the search screen's
examples, and each is answered as the API would, with its first page of hits.
"""

import argparse
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from app.formats.base import ReadOptions
from app.formats.files import open_files
from app.formats.loading import read_tables
from app.formats.opening.sources import gather
from app.services.review.type_detail import Paging
from app.services.tables import current_tables
from app.services.transfer.importing import import_files
from app.services.workbench.searching import example_queries, search
from app.services.workspace import open_workspace

RUNS = 5


def fastest(work, *arguments):
    """Milliseconds of CPU time, and the result."""
    times = []
    for _ in range(RUNS):
        start = time.process_time()
        result = work(*arguments)
        times.append(1000 * (time.process_time() - start))
    return min(times), result


def plain_loop(words):
    return [pair for pair in pairwise(map(str.casefold, words)) if pair == ("of", "the")]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--words", type=int, default=1_000_000)
    arguments = parser.parse_args()
    files = open_files(gather(arguments.paths), ReadOptions()).files
    copies = -(-arguments.words // read_tables(files).tokens.height)
    files = [replace(file, path=f"{copy}/{file.path}") for copy in range(copies) for file in files]
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(open_workspace(f"{folder}/a.db")) as space,
    ):
        corpus = import_files(space, "repeated", files)
        words = current_tables(corpus).tokens["word"].to_list()
        baseline, _ = fastest(plain_loop, words)
        print(f"{len(words):,} words; the plain loop takes {baseline:.0f} ms")
        for example in example_queries(corpus):
            taken, found = fastest(search, corpus, example.query, None, Paging())
            print(
                f"{taken:5.0f} ms {taken / baseline:5.2f} × {found.total:8,} hits  {example.query}"
            )


if __name__ == "__main__":
    main()
