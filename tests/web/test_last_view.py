"""A layer opens on the ranking and the group that it had, and so does its precision."""

import re
from html import unescape
from itertools import pairwise

LAYER = "/corpora/demo/layers/supersense"


def finished(client, url):
    """The page, once it no longer waits for a ranking."""
    while "data-poll" in (page := client.get(url).text):
        pass
    return page


def chosen(client, url):
    """The method and the group that the page marks as its own."""
    return re.findall(r'aria-current="true"[^>]*>\s*([^<]*?)\s*<', finished(client, url))


def test_a_layer_comes_back_to_its_ranking_and_group(client, demo):
    assert chosen(client, f"{LAYER}?method=entropy&group=verbs") == ["Entropy", "verbs"]
    assert chosen(client, f"{LAYER}/precision")[-1] == "verbs"
    assert chosen(client, LAYER) == ["Entropy", "verbs"]
    assert chosen(client, f"{LAYER}/precision?group=")[-1] == "all"
    assert chosen(client, LAYER) == ["Entropy", "all"]


def test_a_layer_and_its_precision_first_open_on_the_same_group(client, demo):
    group = chosen(client, f"{LAYER}/precision")[-1]
    client.cookies.clear()
    assert chosen(client, LAYER)[-1] == group == "nouns"


def test_a_view_that_the_layer_no_longer_has_is_forgotten(client, demo):
    client.cookies.set("adjudica_view", "method=rules&group=entities")
    assert chosen(client, LAYER)[-1] == "nouns"


def test_the_download_names_its_group_and_round(client, demo):
    page = finished(client, f"{LAYER}/precision?group=verbs")
    download = client.get(unescape(re.search(r'href="([^"]*precision\.tsv[^"]*)"', page)[1]))
    assert download.headers["Content-Disposition"].endswith(
        "demo-supersense-verbs-round-1-precision.tsv"
    )


def test_no_bar_of_the_precision_chart_covers_another(client, demo):
    for item in client.get(f"/api{LAYER}/types?group=nouns&limit=9").json()["items"]:
        client.post(f"/api{LAYER}/verdicts", json={"type": item["type"], "verdict": "error"})
    page = finished(client, f"{LAYER}/precision")
    places = sorted(map(float, re.findall(r"translate\((\S+) 0\)", page)))
    widest = max(map(float, re.findall(r'stroke-width="(.*?)"', page)))
    assert min(right - left for left, right in pairwise(places)) > widest
