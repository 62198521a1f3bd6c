"""Each limit refuses in words that name it. benchmarks/loading.py measures how soon."""

import re
from pathlib import Path

import pytest

import rulekit
from benchmarks.loading import ALSO_REFUSED, PAST_A_LIMIT, game, many_rules
from rulekit import RuleError, RulesetError, limits

REFUSALS = {
    "PLAYERS": "a game is for 1 to {} players",
    "PIECES": "a game can't have more than {} pieces",
    "PLACES": "a game can't have more than {} slots and piles",
    "COLLECTION": "a collection can't hold more than {} values",
    "STATE_CELLS": "a game can't keep more than {} values",
    "EXPRESSION_DEPTH": "this is nested more than {} deep",
    "CALL_DEPTH": "rules can't use each other more than {} deep",
    "LOOP_DEPTH": "loops and conditions are nested too deeply here, counting the rules around them",
    "SUBSET": "a subset can't have more than {} items",
    "RULE_WORDS": "these rules are too long: they have over {} words and signs",
    "INSTRUCTIONS": "these rules are too large: they need over {} steps",
    "REENTRY_DEPTH": "`play` has led back to itself {} times without finishing",
    "CHECKED_TERMS": "these rules are too large: they have over {} parts",
    "QUESTIONS": "the rules can't ask in more than {} places",
    "MOVE_IDS": "`go` has too many possible moves to number them",
    "LEGAL_MOVES": "a player can't have more than {} legal moves at once",
    "STEPS": "this loop goes on too long without a decision",
    "FILE_BYTES": "this file is larger than the limit of {} bytes",
    "FILE_VALUES": "this file has more than {} values",
    "FILE_NESTING": "this is nested more than {} levels deep",
    "FILE_ALIASES": "this file has more than {} aliases",
}


def refusals(text):
    with pytest.raises((RulesetError, RuleError)) as raised:
        rulekit.loads(text).start(seed=0)
    error = raised.value
    return error.diagnostics if isinstance(error, RulesetError) else (error.diagnostic,)


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_a_game_past_a_limit_is_refused_in_words_that_name_it(limit):
    (refusal,) = refusals(PAST_A_LIMIT[limit]())
    assert refusal.message == REFUSALS[limit].format(f"{getattr(limits, limit):,}")
    assert max(map(len, str(refusal).split("\n"))) < 200


def test_a_flood_of_mistakes_stops_the_checking():
    found = refusals(ALSO_REFUSED["thousands of mistakes"]())
    assert limits.ERRORS_SHOWN < len(found) < 4 * limits.ERRORS_SHOWN


def test_a_game_at_the_limits_plays():
    sections = (
        f"zones: {{box: {{}}, board: {{line: {limits.PLACES - 1}}}}}\n"
        f"pieces: {{p: {{copies: {limits.PIECES}, start: box}}}}"
    )
    text = game(["move box.top to last(board)", "win last(players)"], sections)
    loaded = rulekit.loads(text.replace("2-4", str(limits.PLAYERS)))
    assert loaded.start(seed=0).winners == (limits.PLAYERS - 1,)


def test_a_hundred_rules_and_actions_are_within_the_limits():
    assert rulekit.loads(many_rules(100)).start(seed=0).legal(0)


def test_a_game_that_never_ends_is_stopped():
    text = game(["take turns as p: p must go"], "actions: {go: {}}")
    state = rulekit.loads(text).start_state(seed=0)
    while not state.over:
        state.play(state.to_move[0], "go")
    assert (state.outcome, state.decisions) == ("truncated", limits.DEFAULT_MAX_DECISIONS)


def test_the_page_states_every_limit_as_it_is():
    page = (Path(__file__).parents[2] / "docs" / "limits.md").read_text("utf-8")
    rows = re.findall(r"^\|[^|]+\| ([\d,]+) \|.*\| `(\w+)` \|$", page, re.MULTILINE)
    stated = {name: value for value, name in rows}
    assert stated == {name: f"{value:,}" for name, value in vars(limits).items() if name.isupper()}
