"""`rulekit rules`, and the rulebook behind it."""

import json
from pathlib import Path

import pytest

import rulekit
from rulekit.authoring.rulebook import rulebook
from rulekit.authoring.rulebook_text import as_markdown, as_text
from rulekit.cli import main
from tests.authoring.running import run

GAME = Path(__file__).parents[1] / "language" / "number-race.yaml"
VARIANT = """\
rulekit: 1
variant_of: number-race
name: Quick
about: A shorter race
max_turns: 30
remove: [actions.lay.when]
options: {goal: 6}
actions:
  rest: {doc: Take a point., do: me.score += 1}
rules:
  setup: |
    # One card each.
    for p in players: move deck.top to p.hand
after:
  turn(p): p may rest
"""


@pytest.fixture
def variant(tmp_path):
    (tmp_path / "quick.yaml").write_text(VARIANT)
    return tmp_path / "quick.yaml"


def items(game):
    return {item.name: item for section in rulebook(game).sections for item in section.items}


def test_components_and_options_are_told_in_sentences():
    found = items(rulekit.load(GAME, options={"goal": 7}))
    assert {name: found[name].text for name in ("goal", "die", "cards", "hand", "table")} == {
        "goal": "It is 7, in place of 10; it may be 5 to 20.",
        "die": "A die with the faces 1 to 6.",
        "cards": "12 cards: 1 of each combination of colour (red and blue) and rank (1 to 6). "
        "They start in the deck.",
        "hand": "A pile for each player. It holds cards. Only its owner sees what lies there.",
        "table": "A grid of 4 by 3 spaces. It holds cards.",
    }
    assert found["score"].text == "A number for each player. At first: 0."


def test_what_a_variant_changed_is_marked_and_nothing_else(variant):
    found = items(rulekit.load(GAME, variants=[variant]))
    assert {name: item.marks for name, item in found.items() if item.marks} == {
        "goal": ("changed by Quick",),
        "setup": ("changed by Quick",),
        "turn": ("extended by Quick",),
        "lay": ("changed by Quick",),
        "rest": ("added by Quick",),
        "max_turns": ("added by Quick",),
    }
    due = [(name, s.text) for name, item in found.items() for s in item.sentences if s.by]
    assert ("turn", "The player may “rest”.") in due
    assert {name for name, _ in due} == {"setup", "turn"}
    assert found["setup"].text == "One card each."
    assert found["quick"].text.startswith("A shorter race. It changes the action “lay”.")


def test_what_a_variant_removed_is_named_and_gone():
    found = items(rulekit.load("kleine-monster", variants=["tranquil"]))
    assert (
        "It removes the actions “peek”, “Found!”" in found["tranquil"].text and "peek" not in found
    )


def test_text_markdown_and_json_have_the_same_marks(variant):
    game = rulekit.load(GAME, variants=[variant])
    book, arguments = rulebook(game), ("rules", GAME, "--variant", variant)
    assert "Rest [added by Quick]\n  Take a point.\n  - Add 1 to your score." in run(*arguments).out
    assert run(*arguments, "--markdown").out == as_markdown(book)
    assert "### Rest\n\nTake a point. *(added by Quick)*" in as_markdown(book)
    printed = json.loads(run(*arguments, "--json").out)
    assert printed == {"format": 1, **json.loads(json.dumps(book.to_dict()))}


def test_prose_is_wrapped_to_the_width():
    lines = as_text(rulebook(rulekit.load("tic-tac-toe")), 40).split("\n")
    prose = lines[: lines.index("How the game goes")]
    assert 30 < max(map(len, prose)) <= 40


def test_the_source_is_the_same_game_with_its_variants_and_options(variant):
    source = run("rules", GAME, "--variant", variant, "--set", "goal=8", "--source").out
    games = rulekit.loads(source), rulekit.load(GAME, variants=[variant], options={"goal": 8})
    stories = []
    for game in games:
        match = game.start(seed=1)
        while not match.over:
            match.play(match.to_move[0], match.legal(match.to_move[0])[-1])
        stories.append(match.events(0))
    assert games[0].options == {"goal": 8} and stories[0] == stories[1]


def test_two_formats_at_once_are_wrong_usage():
    assert run("rules", "pig", "--markdown", "--source").code == 2


def test_headings_and_marks_are_styled_only_where_styles_are_wanted(capsys, monkeypatch):
    def printed(**settings):
        for name in ("FORCE_COLOR", "NO_COLOR", "TERM"):
            monkeypatch.setenv(name, settings.get(name, ""))
        with pytest.raises(SystemExit):
            main(["rules", "crazy-eights", "--variant", "skip"])
        text = capsys.readouterr().out
        return "\x1b[1m" in text, "\x1b[33m[extended by" in text

    assert printed() == printed(FORCE_COLOR="1", TERM="dumb") == (False, False)
    assert printed(FORCE_COLOR="1") == (True, True)
    assert printed(FORCE_COLOR="1", NO_COLOR="1") == (True, False)
