"""The addresses of pages. The API's are the same, after `/api`."""

from collections.abc import Mapping
from urllib.parse import quote, urlencode

CORPUS = "/corpora/{name}"
LAYER = CORPUS + "/layers/{layer}"


def corpus_url(name: str, *parts: object, **query: object) -> str:
    path = "/".join(quote(str(part), safe="") for part in ("corpora", name, *parts))
    return with_query(f"/{path}", query)


def with_query(path: str, query: Mapping[str, object]) -> str:
    """None leaves a parameter out, and a list repeats it."""
    given = {name: value for name, value in query.items() if value is not None}
    encoded = urlencode(given, doseq=True)
    return f"{path}?{encoded}" if encoded else path
