import random

import pytest

import rulekit
from rulekit.catalogue import Catalogue


@pytest.mark.parametrize("name", [entry.name for entry in Catalogue().games()])
def test_a_view_that_reuses_unchanged_piles_is_the_same_view(name):
    state, luck = rulekit.load(name).start_state(1), random.Random(1)
    memos = {0: {}, None: {}}
    while not state.over and state.decisions < 80:
        seat = luck.choice(state.to_move)
        state.play(seat, luck.choice(state.legal_ids(seat)))
        for viewer, memo in memos.items():
            assert state.observer(viewer).view(memo) == state.view(viewer)
