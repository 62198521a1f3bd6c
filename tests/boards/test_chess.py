"""Chess has the published numbers of move sequences ("perft") from the usual test positions."""

import pytest

from tests.boards.perft import POSITIONS, game_from, sequences


@pytest.mark.parametrize("name", POSITIONS)
def test_a_position_has_its_published_numbers_of_sequences(name):
    fen, known = POSITIONS[name]
    quick = [count for count in known if count < 50_000]
    assert sequences(game_from(fen), len(quick)) == quick
