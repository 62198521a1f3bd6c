"""However a bundled file is damaged, it plays or is refused with one of our errors."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rulekit import RulekitError
from tests.language.mutants import FILES, mutated, play_through, text_of


@settings(
    max_examples=150,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
@given(st.sampled_from(FILES), st.integers(0, 2**32), st.integers(1, 2))
def test_a_mutant_plays_or_raises_one_of_our_errors(path, seed, edits):
    luck = Random(seed)
    with suppress(RulekitError):
        play_through(mutated(text_of(path), luck, edits), luck)


def test_some_mutants_play_and_some_are_refused():
    text = next(path for path in FILES if path.stem == "tic-tac-toe").read_text("utf-8")
    played = 0
    for luck in map(Random, range(60)):
        with suppress(RulekitError):
            mutant = mutated(text, luck)
            play_through(mutant, luck)
            played += mutant != text
    assert 3 <= played <= 50


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_an_undamaged_file_gets_all_the_way_through(path):
    play_through(text_of(path), Random(0), moves=10)
