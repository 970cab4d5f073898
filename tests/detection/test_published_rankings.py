"""Discrepancy, entropy and the baseline, against the paper and the counts behind it."""

from collections import defaultdict

import pytest

from adjudica.detection.census import take_census
from adjudica.detection.counting import Compare, Counting
from adjudica.formats.base import ReadOptions
from adjudica.formats.loading import tables_from_paths
from adjudica.services.review.file_ranking import rank_tables
from tests.corpora import columns, tables_of


def ranked(tables, method, layer="col2", **counting):
    return rank_tables(tables, layer, Counting(**counting), method, {})


def scores(sentences, method, **counting):
    ranking = ranked(tables_of(columns(*sentences)), method, **counting)
    return dict(ranking.types.select("type", "score").rows())


def test_the_papers_examples_hold():
    couple = ["a/B-M couple/I-M"] * 13 + ["a couple"] * 2
    assert scores(couple, "discrepancy", compare=Compare.PRESENCE) == {"a couple": 143}
    job = ["job/ACT"] * 44 + ["job/EVENT"] * 4 + ["job/COGNITION"] * 2
    assert scores(job, "discrepancy") == {"job": 700}
    been = ["have/B-M been/I-M"] + ["have been"] * 50
    assert scores(been, "entropy") == {"have been": pytest.approx(0.14, abs=0.005)}


def test_ties_go_to_the_larger_total_and_then_to_the_text():
    sentences = ["b/X a/X c/X c/X", "b/Y a/Y c/Y c/Y"]
    assert (
        list(scores(sentences, "discrepancy"))
        == list(scores(sentences, "entropy"))
        == ["c", "a", "b"]
    )


def test_the_baseline_depends_on_the_seed_and_not_on_the_other_types():
    def order(words, seed):
        sentences = [" ".join(f"{word}/{label}" for word in words) for label in "XY"]
        return list(scores(sentences, "random", seed=seed))

    assert order("abcdefgh", 1) != order("abcdefgh", 2)
    assert order("abcdefg", 1) == [word for word in order("abcdefgh", 1) if word != "h"]


@pytest.fixture(scope="module")
def streusle(shared):
    return tables_from_paths([shared / "real-errors/streusle/corpus"], ReadOptions())[0]


@pytest.mark.parametrize(
    ("layer", "text", "labels", "score"),
    [
        ("supersense", "place/NN", {"GROUP": 165, "LOCATION": 21}, 13392),
        ("supersense", "job/NN", {"ACT": 44, "EVENT": 4, "COGNITION": 2}, 700),
        ("mwe", "highly recommend", {"annotated": 32, "NIL": 2}, 960),
        ("mwe", "thank you", {"annotated": 26, "NIL": 3}, 598),
        ("mwe", "a couple", {"annotated": 12, "NIL": 2}, 120),
    ],
)
def test_streusle_gives_the_known_counts(streusle, layer, text, labels, score):
    ranking = ranked(streusle, "discrepancy", layer)
    row = ranking.types.filter(type=text)
    assert (ranking.labels(row["type"]), row["score"].item()) == ([labels], score)


def test_place_is_first_among_streusles_nouns(streusle):
    assert (
        ranked(streusle, "discrepancy", "supersense", group="nouns").types["type"][0] == "place/NN"
    )


def test_one_highly_recommend_lies_inside_a_larger_expression(streusle):
    assert take_census(streusle, "mwe").of_types(["highly recommend"])["compared"].null_count() == 1


def with_stray_tags_as_published(text):
    """The published table lets any I- continue the span before it, and ignores one with none."""
    lines, label = [], None
    for line in text.split("\n"):
        start, _, tag = line.rpartition("\t")
        if tag.startswith("I-"):
            line = f"{start}\tI-{label}" if label else f"{start}\tO"
        else:
            label = tag[2:] or None
        lines.append(line)
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("reading", "same", "same_and_varied"),
    [(with_stray_tags_as_published, 3099, 202), (str, 3068, 197)],
)
def test_twitter_gives_the_rows_of_the_published_table(shared, reading, same, same_and_varied):
    paths = (shared / "real-errors/twitter/corpus").iterdir()
    files = {path.name: reading(path.read_text()) for path in paths}
    census = take_census(tables_of(files, columns=("word", "pos", "supersense")), "supersense")
    ours = defaultdict(dict)
    for text, label, count in census.rows.group_by("type", "label").len().rows():
        ours[text][label.lower()] = count
    matching = []
    for line in (shared / "paper/twitter_supersenses.txt").read_text().split("\n")[1:-1]:
        name, *cells = line.rstrip("\t").split("\t")
        pos, _, words = name.partition("-")
        counts = zip(cells[2::2], cells[3::2], strict=True)
        labels = {label.removeprefix("b-"): int(count) for label, count in counts}
        if ours[f"{words.lower()}/{pos}"] == labels:
            matching.append(labels)
    assert (len(matching), sum(len(labels) > 1 for labels in matching)) == (same, same_and_varied)
