import pytest

from tests.formats.edited_files import opened, refusal

LINE = '{"text": "Oban", "label": [[0, 4, "LOC"]]}'


@pytest.mark.parametrize("layout", ["%s\n\n%s", "[%s,%s]", "[\r\n %s,\r\n %s\r\n]\r\n", "%s%s\n"])
def test_each_object_is_a_block(layout):
    assert [one.block for one in opened(layout % (LINE, LINE)).found] == [0, 1]


def test_every_broken_line_is_named():
    message = refusal(f'{LINE}\n{{"text": "a"\n{LINE}\n{{"text": }}\n{LINE}\n')
    assert [line.split(" ")[0] for line in message.split("\n")] == ["corpus:2:", "corpus:4:"]


@pytest.mark.parametrize(
    ("value", "cause"),
    [("[" * 300 + "]" * 300, "nested more"), ("[" * 99_999, "nested more"), ("1" * 5000, "digits")],
    ids=["deep", "unclosed", "long number"],
)
def test_a_value_past_a_limit_is_refused(value, cause):
    message = refusal(f'{LINE}\n{{"text": "a", "x": {value}}}')
    assert message.startswith("corpus:2:") and cause in message


def test_an_array_that_is_cut_short_is_refused():
    assert refusal(f"[{LINE},\n{LINE}").startswith("corpus:2: This is not valid JSON")


def test_half_a_character_is_read_as_a_replacement_and_kept_in_the_file():
    file = opened('{"text": "\\ud83d Oban", "label": [[2, 6, "LOC"]]}')
    assert file.words == ["\ufffd", "Oban"]
    assert file.relabel("entity", "Oban", "X").text == file.text.replace("LOC", "X")
