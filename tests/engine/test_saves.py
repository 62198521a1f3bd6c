import json
import os
import resource
import signal
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulekit
from rulekit import SaveError
from rulekit.engine import saves
from tests.engine.inline import everything, game, play, play_out, ruleset, start, var

RULES = """
    options: {goal: 30, wild: false}
    dice: {die: {faces: 1..6}}
    pieces:
      cards: {each: {rank: 1..3}, copies: 2, start: deck}
    zones:
      deck: {holds: cards, seen_by: nobody}
    vars:
      score: {per: player, start: 0}
    actions:
      throw: {during: act, do: me.score += roll(die)}
      draw:
        during: act
        do: |
          show deck.top to me
          me.score += deck.top.rank
          shuffle deck
    rules:
      setup: shuffle deck
      play: |
        take turns as p:
          p must act
          if p.score >= goal: win p
"""
OLD_SAVES = Path(__file__).parent / "saves"


def begun(seed=0):
    return play(start(RULES, seed=seed), "throw", "draw", "throw")


@pytest.mark.parametrize("seed", [0, -5, 2**64, 10**99])
def test_a_save_resumes_to_the_same_views_and_the_same_future(seed, tmp_path):
    match = begun(seed)
    match.notes["seats"] = ["Jürgen", "\ud800"]
    match.save(tmp_path / "game.json")
    resumed = rulekit.resume(tmp_path / "game.json")
    assert everything(resumed) == everything(match)
    assert everything(play_out(resumed)) == everything(play_out(match))


def test_a_save_carries_its_rules_players_and_options(tmp_path):
    path = tmp_path / "game.yaml"
    path.write_text(ruleset(RULES, "2-4"), encoding="utf-8")
    match = play(rulekit.load(path, players=3, options={"goal": 7, "wild": True}).start(1), "draw")
    path.unlink()
    resumed = rulekit.resume(match.to_dict())
    assert (resumed.game.players, resumed.game.options) == (3, {"goal": 7, "wild": True})
    assert everything(resumed) == everything(match)


def test_a_game_with_other_rules_is_not_used_for_a_save():
    other = game(RULES.replace("roll(die)", "roll(die) * 2"))
    assert everything(rulekit.resume(begun().to_dict(), game=other)) == everything(begun())


def test_there_is_a_save_from_each_format():
    formats = {json.loads(path.read_bytes())["format"] for path in OLD_SAVES.glob("*.json")}
    assert formats == set(range(1, saves.FORMAT + 1))


@pytest.mark.parametrize("path", sorted(OLD_SAVES.glob("*.json")), ids=lambda path: path.stem)
def test_a_save_from_an_earlier_release_opens_and_plays_on_as_it_did(path):
    """These files are never written again. Their notes say how the game stood, and went on."""
    match = rulekit.resume(path)
    notes = match.notes
    assert [[str(move) for move in match.legal(seat)] for seat in match.to_move] == notes["legal"]
    for seat, move in (entry.split(" ", 1) for entry in notes["rest"].split("; ")):
        match.play(int(seat), move)
    assert [list(match.winners), match.turns] == notes["end"]


def without(key):
    return lambda save: save.pop(key)


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (without("format"), "not a save"),
        (without("log"), "`log`"),
        (without("checksum"), "`checksum`"),
        (lambda save: save.update(format=99), "from a later rulekit"),
        (lambda save: save.update(players=9), "damaged"),
        (lambda save: save.update(seed="x"), "damaged"),
        (lambda save: save.update(stream="0" * 32), "changed since it was written"),
        (lambda save: save.update(rules=save["rules"][:200]), "damaged"),
        (lambda save: save["options"].update(goal=31), "changed since it was written"),
        (lambda save: save["log"].pop(), "changed since it was written"),
        (lambda save: save["log"].pop(0), "move 1, `draw`"),
        (lambda save: save["log"][2].update(move="cheat"), "move 3, `cheat`"),
        (lambda save: save["log"][0].update(chance=["7"]), "can't give `7`"),
        (lambda save: save["opening"].pop(), "its opening"),
    ],
)
def test_a_damaged_save_is_refused_with_the_cause(damage, words):
    save = begun().to_dict()
    damage(save)
    with pytest.raises(SaveError) as caught:
        rulekit.resume(save)
    assert words in str(caught.value)


JUNK = st.sampled_from([None, True, -1, 2**70, 1.5, "", "x", "9" * 5000, "\ud800", [], [[]], {}])


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.data())
def test_any_changed_value_in_a_save_is_a_save_error(data):
    save = holder = begun().to_dict()
    key = data.draw(st.sampled_from([key for key in save if key != "notes"]))
    while isinstance(holder[key], dict | list) and holder[key] and data.draw(st.booleans()):
        holder = holder[key]
        key = data.draw(
            st.sampled_from(list(holder if type(holder) is dict else range(len(holder))))
        )
    holder[key] = data.draw(JUNK.filter(lambda junk: junk != holder[key]))
    with pytest.raises(SaveError):
        rulekit.resume(save, game=game(RULES))


@pytest.mark.parametrize(
    "content", [b"", b'{"format": 1, "ga', b"\xff\xfe\x00", b"[]", b"[" * 10**5]
)
def test_a_file_that_is_no_save_is_refused_by_its_name(content, tmp_path):
    (tmp_path / "game.json").write_bytes(content)
    with pytest.raises(SaveError, match=r"can't open .*game\.json: it is not a save"):
        rulekit.resume(tmp_path / "game.json")


@pytest.mark.parametrize("name", ["missing.json", "."])
def test_what_cannot_be_read_is_a_save_error(name, tmp_path):
    with pytest.raises(SaveError, match="can't be read"):
        rulekit.resume(tmp_path / name)


def test_a_write_that_fails_half_way_leaves_the_old_save_whole(tmp_path):
    path, match = tmp_path / "game.json", begun()
    match.save(path)
    old, limits = path.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        with pytest.raises(SaveError, match="too large"):
            play(match, "throw").save(path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)
    assert (path.read_bytes(), os.listdir(tmp_path)) == (old, ["game.json"])


@pytest.mark.parametrize("note", [object(), float("nan")])
def test_notes_that_are_not_json_are_refused_before_anything_is_written(note, tmp_path):
    match = begun()
    match.notes["odd"] = note
    with pytest.raises(SaveError, match="notes"):
        match.save(tmp_path / "game.json")
    assert os.listdir(tmp_path) == []


def test_saving_again_keeps_a_link_and_who_may_read_the_file(tmp_path):
    path, link = tmp_path / "game.json", tmp_path / "link.json"
    start(RULES).save(path)
    path.chmod(0o600)
    link.symlink_to(path)
    begun().save(link)
    assert link.is_symlink()
    assert var(rulekit.resume(path), "score", 0) == var(begun(), "score", 0)
    assert path.stat().st_mode & 0o777 == 0o600
