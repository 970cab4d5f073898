import polars as pl

from adjudica.services.runtime.cache import ALWAYS_KEPT, Cache


def test_the_cache_drops_what_was_used_longest_ago():
    cache = Cache(most_bytes=1000)
    for key in range(ALWAYS_KEPT + 1):
        cache.get(key, lambda: pl.Series(range(1000)))
        cache.peek(0)
    assert (cache.peek(0) is None, cache.peek(1) is None) == (False, True)
