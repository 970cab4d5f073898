"""Training, and the queue after a decision: python benchmarks/suspects_speed.py SHARED

It works on four copies of the English Web Treebank, a million words. Times are CPU seconds.
"""

import resource
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from app.corpus.occurrences import OccurrenceId
from app.formats.base import ReadOptions
from app.formats.files import open_files
from app.formats.opening.sources import RawFile
from app.services.corpora import open_corpus
from app.services.editing.correcting import relabel
from app.services.editing.planning import Correction
from app.services.review.decisions import Choice, mark
from app.services.suspects.queue import suspect_queue
from app.services.transfer.importing import import_files
from app.services.workspace import open_workspace

COPIES, LAYER, ROUNDS, BATCH = 4, "upos", 10, 10


def main(shared: Path, folder: str) -> None:
    paths = sorted((shared / "real-errors/en-ewt/corpus").rglob("*.conllu"))
    text = b"".join(path.read_bytes() for path in paths)
    files = [RawFile(f"{copy}.conllu", text) for copy in range(COPIES)]
    with closing(open_workspace(f"{folder}/speed.db")) as workspace:
        import_files(workspace, "c", open_files(files, ReadOptions()).files)
        seconds = []
        for _ in range(ROUNDS):
            start = time.process_time()
            queue = suspect_queue(open_corpus(workspace, "c"), LAYER, BATCH)
            seconds.append(time.process_time() - start)
            *kept, corrected = (OccurrenceId.parse(one.line.id) for one in queue.suspects)
            for occurrence in kept:
                mark(open_corpus(workspace, "c"), LAYER, occurrence, Choice.KEEP)
            correction = Correction(LAYER, corrected, queue.suspects[-1].suggestion)
            relabel(open_corpus(workspace, "c"), correction)
    print(f"training\t{seconds[0]:.0f} s")
    print(f"next suspects\t{1000 * median(seconds[1:]):.0f} ms")
    print(f"peak memory\t{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20:.1f} GB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(sys.argv[1]), temporary)
