"""`adjudica agreement` beside NLTK and seqeval: python benchmarks/agreement_speed.py SHARED

A million words with three annotators. Both sides run as whole processes, from the file. Only
Adjudica aligns the words and computes intervals. Times are the CPU seconds of all threads.
"""

import os
import subprocess
import sys
import tempfile
from itertools import combinations
from pathlib import Path

COPIES = 27
ADJUDICA = [sys.executable, "-c", "from adjudica.cli.main import main; main()"]


def with_libraries(path):
    from nltk.metrics.agreement import AnnotationTask
    from seqeval.metrics import f1_score

    sentences = path.read_text("utf-8").strip().split("\n\n")
    rows = [[line.split(" ")[1:] for line in sentence.split("\n")] for sentence in sentences]
    words = enumerate(word for sentence in rows for word in sentence)
    task = AnnotationTask(
        [(who, item, tag[2:]) for item, tags in words for who, tag in enumerate(tags)]
    )
    columns = [[[word[who] for word in sentence] for sentence in rows] for who in range(3)]
    f1 = sum(f1_score(*pair) for pair in combinations(columns, 2)) / 3
    print(task.avg_Ao(), task.kappa(), task.pi(), task.alpha(), f1)


def cost(name, command):
    _, status, usage = os.wait4(subprocess.Popen(command).pid, 0)
    assert status == 0
    seconds = usage.ru_utime + usage.ru_stime
    print(f"{name}: {seconds:.1f} s, {usage.ru_maxrss >> 10} MB", flush=True)
    return seconds


def compare(shared):
    text = (shared / "corpora/agreement/masakhaner/amharic.txt").read_bytes()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "large.txt")
        path.write_bytes(text * COPIES)
        options = ["--layer", "col2,col3,col4", "--output", "tsv"]
        ours = cost("Adjudica", [*ADJUDICA, "agreement", path, *options])
        theirs = cost("NLTK and seqeval", [sys.executable, __file__, path])
    print(f"{theirs / ours:.1f} times as fast")


if __name__ == "__main__":
    given = Path(sys.argv[1])
    if given.is_dir():
        compare(given)
    else:
        with_libraries(given)
