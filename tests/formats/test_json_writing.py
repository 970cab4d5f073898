import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adjudica.formats.json_files.json_text import find_style, load
from adjudica.formats.json_files.writing import REMOVED, New, append, rewrite

VALUES = st.recursive(
    st.none() | st.integers() | st.text(max_size=4),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner, max_size=3)
    ),
)


def test_only_the_changed_value_differs():
    block = '\ufeff{ "n" :1.50, "s":"\\u00e9\\/\\ud83d",  "a": [ "x" ,"y"] ,"n": NaN}\r\n'
    record, _ = load(block)
    record["a"][1] = "z"
    assert rewrite(block, find_style(block), record) == block.replace('"y"', '"z"')


@pytest.mark.parametrize("style", [{}, {"separators": (",", ":")}, {"indent": 2}, {"indent": "\t"}])
@given(st.lists(st.lists(VALUES, min_size=1, max_size=2), max_size=3), VALUES, st.data())
def test_a_list_is_changed_in_the_style_of_the_file(style, items, new, data):
    def dumped(value):
        return json.dumps(value, **style)

    block = dumped({"text": "é", "items": items})
    record, _ = load(block)
    kept = [data.draw(st.booleans()) for _ in items]
    record["items"] = [item if keep else REMOVED for item, keep in zip(items, kept, strict=True)]
    record["items"].insert(0, New(new))
    append(record, "more", new)
    left = [item for item, keep in zip(items, kept, strict=True) if keep]
    expected = {"text": "é", "items": [new, *left], "more": [new]}
    assert rewrite(block, find_style(block), record) == dumped(expected)
