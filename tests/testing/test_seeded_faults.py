"""Each planted fault is found, named, and shrunk to a game about as short as can be."""

import pytest

import rulekit
from rulekit.testing import examine, fault_in
from tests.testing.seeded import FAULTS, SOUND


def test_the_game_without_a_planted_fault_passes():
    report = examine(rulekit.loads(SOUND), games=60)
    assert report.passed
    assert (report.games, report.unused_actions, report.unused_lines) == (60, (), ())


@pytest.mark.parametrize("name", FAULTS)
def test_a_planted_fault_is_found_and_shrunk(name):
    seeded = FAULTS[name]
    report = examine(seeded.game())
    fault = report.fault
    assert not report.passed
    assert fault.kind == seeded.kind
    assert seeded.words in fault.diagnostic.message
    assert seeded.line in fault.diagnostic.span.line_text
    assert seeded.moves <= len(fault.moves) <= seeded.moves + seeded.slack
    assert fault.setting.players <= seeded.players
    if fault.match:
        _assert_the_save_shows_it(fault)


def _assert_the_save_shows_it(fault):
    resumed = rulekit.resume(fault.noted_match().to_dict())
    assert fault.diagnostic.message in resumed.notes["fault"]
    assert resumed.full_view() == fault.match.full_view()
    if fault.failing_move:
        with pytest.raises(rulekit.RuleError) as caught:
            resumed.play(*fault.failing_move)
        assert caught.value.diagnostic.message == fault.diagnostic.message
    elif fault.kind != "endless":
        assert fault_in(resumed).diagnostic.message == fault.diagnostic.message
