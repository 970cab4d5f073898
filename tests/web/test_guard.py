import pytest

from adjudica.web.guard import MOST_BODY_BYTES
from tests.corpora import imported


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://elsewhere.example"},
        {"Origin": "http://localhost:9999"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_page_cannot_write(client, demo, headers):
    assert client.delete("/api/corpora/demo", headers=headers).status_code == 403
    assert client.get("/api/corpora/demo").is_success


def test_a_name_that_was_pointed_at_loopback_is_not_served(client):
    assert client.get("/api/corpora", headers={"Host": "elsewhere.example"}).is_client_error


def test_a_body_past_the_limit_is_refused_with_or_without_a_length(client, demo):
    large = b" " * (MOST_BODY_BYTES + 1)
    for content in (large, iter([large])):
        assert client.patch("/api/corpora/demo", content=content).status_code == 413


def test_corpus_text_stays_text_in_pages(client, workspace):
    word = "<b>{{7*7}}</b>"
    imported(workspace, f"{word}\tB-<i>\n\n{word}\tB-B\n\n")
    for path in ("", "/type"):
        page = client.get(
            f"/corpora/c/layers/col2{path}", params={"type": word, "method": "entropy"}
        )
        assert "&lt;b&gt;{{7*7}}" in page.text
        assert word not in page.text and "<i>" not in page.text
        assert "default-src 'self'" in page.headers["content-security-policy"]
