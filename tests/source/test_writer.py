import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from rulekit.bundled import bundled_folder
from rulekit.source.nodes import to_data
from rulekit.source.reader import from_data, read_file, read_text
from rulekit.source.writer import dump

AWKWARD = ["no", "010", "1.50", "null", "<<", "---", "a: b", "a #b", "“a”", "a(b", "x" * 1100]
TEXTS = st.sampled_from(AWKWARD) | st.text("a1 \n\t:#'\"\\,-[{|\xa0é", max_size=8) | st.text()
VALUES = TEXTS | st.booleans() | st.none() | st.integers(-(10**9), 10**9) | st.floats(0.01, 100)


def containing(inner):
    return inner | st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3)


DATA = containing(containing(containing(VALUES)))


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(DATA)
def test_any_data_loads_back_as_it_was(data):
    root = from_data(data)
    assert repr(to_data(root)) == repr(data)
    assert dump(read_text(dump(root))) == dump(root)


@pytest.mark.parametrize("path", sorted(bundled_folder("rulesets").glob("*.yaml")), ids=str)
def test_a_bundled_game_loads_back_as_it_was(path):
    root = read_file(path)
    assert to_data(read_text(dump(root))) == to_data(root)


def test_the_layout_is_the_one_that_authors_write():
    text = """\
rulekit: 1
players: 2-4

zones:
  box:
  hand: {per: player, line: [a, b]}

actions:
  go:
    when:
      - not done else "too late, sorry"
    do: |
      if ready:
        win me

after:
  - go: say "Gone, for good."
    play: end
"""
    assert dump(read_text(text)) == text


def test_other_yaml_readers_agree_on_words_that_they_would_convert():
    data = {"no": ["off", "010", "3:1", "2024-01-02", "~"]}
    assert yaml.safe_load(dump(from_data(data))) == data


def test_escape_codes_are_written_as_text():
    assert dump(from_data({"a": "\x1b[2J\nb"})) == 'a: "\\u001b[2J\\nb"\n'
