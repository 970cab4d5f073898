"""Splitting the words of untokenised text alike for all annotators."""

from hypothesis import given
from hypothesis import strategies as st

from adjudica.agreement.splitting import split_alike
from adjudica.corpus.occurrences import joined_words
from tests.corpora import tables_of

TEXT = "NewYork-based U.S. firms İstanbul 東京都。 met.\nThen they left"
STRETCHES = st.lists(st.integers(0, len(TEXT)), min_size=2, max_size=2, unique=True).map(sorted)
SPANS = st.lists(STRETCHES.filter(lambda one: TEXT[slice(*one)].strip()), min_size=2, max_size=3)


def brat(spans):
    quoted = (" ".join(TEXT[start:end].split("\n")) for start, end in spans)
    lines = [
        f"T{number}\tX {start} {end}\t{words}\n"
        for number, ((start, end), words) in enumerate(zip(spans, quoted, strict=True))
    ]
    return tables_of({"a.txt": TEXT, "a.ann": "".join(lines) + "R1\tY Arg1:T0 Arg2:T1\n"})


def letters(tables, layer):
    words = joined_words(tables.occurrences[layer], tables.tokens["word"])
    return [text.replace(" ", "") for text in words]


@given(st.lists(SPANS, min_size=2, max_size=3))
def test_everyone_gets_the_same_words_and_keeps_their_spans_and_relations(annotations):
    before = [brat(spans) for spans in annotations]
    after = split_alike(before)
    for old, new in zip(before, after, strict=True):
        assert new.tokens.select("place", "word").equals(after[0].tokens.select("place", "word"))
        for layer in ("entity", "relation"):
            assert letters(new, layer) == letters(old, layer)
