"""Words per second for each format: python benchmarks/reading_speed.py SHARED

From bytes in memory to the tables of all layers, as an import does. Times are the CPU seconds of
all threads, best of three.
"""

import csv
import io
import sys
import time
from pathlib import Path

from adjudica.formats.base import ReadOptions
from adjudica.formats.files import open_files
from adjudica.formats.loading import read_tables
from adjudica.formats.opening.sources import RawFile, gather

CORPORA = [
    "real-errors/fr-gsd/corpus",
    "real-errors/en-ewt/corpus",
    "corpora/cupt/parseme-bg",
    "corpora/srl/up1-en-ewt",
    "corpora/conllulex/streusle-4.7.1",
    "corpora/tags/dimsum",
    "corpora/columns/wnut17",
    "corpora/ptb/gum",
    "corpora/discontinuous/pcc",
    "corpora/brat/litbank",
    "corpora/webanno-tsv/gum",
    "corpora/jsonl/skillspan",
    "corpora/jsonl/prodigy-fashion-brands",
    "corpora/jsonl/doccano-multileg",
    "corpora/jsonl/labelstudio-biographynet",
]


def as_spreadsheet(path):
    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow(["sentence", "word", "tag"])
    for number, sentence in enumerate(path.read_text("utf-8").strip().split("\n\n")):
        writer.writerows([number, *line.split("\t")] for line in sentence.split("\n"))
    return [RawFile("anatem.csv", table.getvalue().encode())]


def corpora(shared):
    for folder in CORPORA:
        yield folder.removesuffix("/corpus").rpartition("/")[2], gather([shared / folder])
    yield "anatem, as CSV", as_spreadsheet(shared / "corpora/columns/anatem-iobes/devel.tsv")
    (alpino,) = gather([shared / "corpora/discontinuous/alpino"])
    yield "alpino, 300 times", [RawFile(alpino.path, alpino.data * 300)]


def main(shared):
    print("| format | corpus | files | words | words a second |\n|---|---|---|---|---|")
    for name, raw in corpora(Path(shared)):
        seconds = []
        for _ in range(3):
            start = time.process_time()
            files = open_files(raw, ReadOptions()).files
            words = read_tables(files).tokens.height
            seconds.append(time.process_time() - start)
        speed = round(words / min(seconds), -3)
        print(f"| `{files[0].format}` | {name} | {len(files):,} | {words:,} | {speed:,.0f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
