from tests.corpora import columns


def test_search_prints_each_hit_with_its_place_and_context(adjudica, tmp_path):
    (tmp_path / "a.txt").write_text(columns("We saw Lima/B-LOC today", "Lima beans"))
    assert adjudica("search", "lima", tmp_path / "a.txt", "--output", "tsv").stdout == (
        "file\tlines\tleft\ttext\tright\tlabel\n"
        "a.txt\t3\tWe saw\tLima\ttoday\tLOC\n"
        "a.txt\t6\t\tLima\tbeans\tNIL\n"
    )


def test_a_bad_query_is_pointed_at(adjudica, demo):
    result = adjudica("search", "[pos=NN]", "--corpus", "demo")
    assert result.returncode == 2
    assert "[pos=NN]\n     ^" in result.stderr


def test_no_hits_is_no_error(adjudica, demo):
    result = adjudica("search", "zebra crossing", "--corpus", "demo", "--output", "json")
    assert (result.returncode, result.stdout) == (0, "[]\n")
