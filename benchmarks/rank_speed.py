"""`adjudica rank` beside Udapi: python benchmarks/rank_speed.py SHARED

Each side is a whole process that loads a million words of CoNLL-U (EWT four times over) and
counts each word's UPOS tags. Each figure is the best of three runs.
"""

import sys
import tempfile
from pathlib import Path

from measuring import ADJUDICA, run
from scale_commands import UDAPI_COUNT


def main(shared: str) -> None:
    sources = sorted(Path(shared, "real-errors/en-ewt/corpus").rglob("*.conllu"))
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder, "ewt.conllu")
        with corpus.open("wb") as file:
            file.writelines(source.read_bytes() for source in sources * 4)
        udapi = run(sys.executable, "-c", UDAPI_COUNT, corpus, repeats=3)
        own = run(*ADJUDICA, "rank", corpus, "--layer", "upos", "--output", "tsv", repeats=3)
    print("| | seconds | peak MB |\n|---|---|---|")
    for name, cost in (("Udapi", udapi), ("`adjudica rank`", own)):
        print(f"| {name} | {cost.seconds:.2f} | {cost.megabytes:.0f} |")
    print(f"| ratio | {udapi.seconds / own.seconds:.1f} | {udapi.megabytes / own.megabytes:.1f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
