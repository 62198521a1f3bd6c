"""The studio's guards, its files, and rules that don't end."""

import asyncio
from unittest.mock import Mock

import httpx
import psutil
import pytest

import rulekit
from rulekit.studio import findings, requests
from rulekit.studio.folder import Folder
from rulekit.studio.memory import Memory
from rulekit.studio.workers import Worker
from rulekit.studio.workshop import Premises
from rulekit.web.limits import Refusal
from tests.studio.running import has_ended
from tests.web.serving import eventually

VARIANT = "rulekit: 1\nvariant_of: pig\nname: Ours\n"


def mistakes(studio, text):
    found = studio.ask("mistakes", path="ours.yaml", text=text, players=None)["mistakes"]
    return " ".join(f"{each['message']} {each['hint']}" for each in found)


def test_it_listens_on_loopback_alone_and_needs_its_token_and_its_own_origin(studio):
    sockets = psutil.Process(studio.process.pid).net_connections()
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
    for address in ("/", "/?token=wrong", "/table"):
        assert httpx.get(studio.url + address, trust_env=False).status_code == 403
    for headers in (
        {"authorization": "Bearer wrong"},
        {"origin": "http://games.example"},
        {"origin": "null"},
        {"host": "games.example"},
    ):
        assert studio.post("create", headers, path="new.yaml", text=VARIANT).status_code == 403
    assert not (studio.folder / "new.yaml").exists()


def test_it_touches_only_yaml_inside_its_folder(studio):
    outside = studio.folder.parent / "outside.yaml"
    outside.write_text("secret_word: 1\n")
    (studio.folder / "link.yaml").symlink_to(outside)
    (studio.folder / "door").symlink_to(outside.parent)
    (studio.folder / "code.py").write_text("secret_word = 1\n")
    (studio.folder / "disguised.yaml").symlink_to(studio.folder / "code.py")
    names = ("../outside.yaml", str(outside), "link.yaml", "door/outside.yaml", "code.py")
    for name in (*names, "disguised.yaml", ".hidden/a.yaml", "a\0.yaml", "a\\..\\b.yaml"):
        for route in ("stored", "save", "create", "mistakes"):
            answer = studio.post(route, path=name, text="x: 1", version=None, players=None)
            assert answer.status_code == 403, (name, route)
    for name in (*names, "../outsid.yaml"):
        for line in (f"variant_of: {name}", f"variant_of: pig\nrequires: [{name}]"):
            said = mistakes(studio, f"rulekit: 1\n{line}\n")
            assert " no " in said and "secret_word" not in said and "`outside" not in said
    assert [file["path"] for file in studio.ask("home")["files"]] == []
    assert outside.read_text() == "secret_word: 1\n"


def test_a_page_cannot_name_python(studio):
    (studio.folder / "trap.py").write_text("open(__file__ + '.ran', 'w').close()\n")
    draft = {"path": "ours.yaml", "text": VARIANT, "players": None, "plugins": ["trap.py"]}
    position = {"seed": 1, "seat": 0, "moves": []}
    assert studio.post("step", **draft, **position, bot="trap.py").status_code == 422
    assert "no variant" in mistakes(studio, f"{VARIANT}requires: trap.py\n")
    assert not (studio.folder / "trap.py.ran").exists()


@pytest.mark.parametrize("body", [{}, {"path": 3, "text": ""}, {"path": "a.yaml", "text": ["x"]}])
def test_a_request_of_the_wrong_shape_is_refused(studio, body):
    assert studio.post("mistakes", **body).status_code == 422


def test_a_save_keeps_line_ends_and_never_overwrites_another_editors_change(studio):
    path = studio.folder / "windows.yaml"
    path.write_bytes(b"\xef\xbb\xbf# Ours\r\nrulekit: 1\r\n")
    stored = studio.ask("stored", path=path.name)
    text = stored["text"] + "name: A\n"
    version = studio.ask("save", path=path.name, text=text, version=stored["version"])["version"]
    assert path.read_bytes() == b"\xef\xbb\xbf# Ours\r\nrulekit: 1\r\nname: A\r\n"
    path.write_text("theirs")
    assert studio.ask("save", path=path.name, text="mine", version=version) == {"version": None}
    assert path.read_text() == "theirs"
    path.unlink()


def test_a_copy_of_a_game_has_its_sheet_and_its_comments(studio):
    made = [studio.ask("start", title="My Town!", game="market-town") for _ in range(2)]
    assert made == [{"path": "my-town.yaml"}] * 2
    text = (studio.folder / "my-town.yaml").read_text()
    assert (
        "from: my-town.csv" in text and "# Any card gives" in text and mistakes(studio, text) == ""
    )
    for name in ("my-town.yaml", "my-town.csv"):
        (studio.folder / name).unlink()


def test_a_rule_that_loops_is_named_at_its_line(studio):
    text = f"{VARIANT}before:\n  play: |\n    while true: at_stake = 0\n"
    position = {"seed": 1, "seat": 0, "moves": [], "bot": "random", "players": None}
    fault = studio.ask("step", path="ours.yaml", text=text, **position)["fault"]
    assert fault["start"]["line"] == 5 and mistakes(studio, text) == ""


def test_trial_games_are_played_with_the_most_players_too(studio):
    text = f"{VARIANT}before:\n  play: at_stake = first(n in 1..5 where n >= count(players))\n"
    (fault,) = studio.ask("trials", path="ours.yaml", text=text, players=2)["mistakes"]
    assert "for 6 players" in fault["message"]


def test_a_quick_review_is_followed_by_a_longer_one(monkeypatch):
    monkeypatch.setattr(findings, "REVIEW_SECONDS", (0.3, 0.6))
    game = rulekit.load("pig")
    workshop = Mock(game=lambda _draft: game, premises=Mock(plugins=()))
    quick, longer = findings.reviewed(workshop, requests.Text("ours.yaml", VARIANT, None))
    assert (quick["is_final"], longer["is_final"]) == (False, True)
    assert any(sentence.startswith("The usual game takes") for sentence in longer["sentences"])


def test_a_job_that_takes_too_long_is_stopped_with_its_process(tmp_path):
    premises = Premises(Folder(tmp_path), Memory(tmp_path / ".data", tmp_path), (), "127.0.0.1")
    worker, others = Worker(premises, patience=0.05), set(psutil.Process().children())
    worker.start()
    (process,) = (
        p for p in set(psutil.Process().children()) - others if "spawn_main" in str(p.cmdline())
    )
    with pytest.raises(Refusal, match="was stopped"):
        asyncio.run(worker.answer(findings.trials, requests.Text("ours.yaml", VARIANT, None)))
    eventually(lambda: has_ended(process))


def test_a_name_that_is_no_unicode_hides_no_other_file(studio):
    paths = [studio.folder / "why? 50%.yaml", studio.folder / "latin\udcff.yaml"]
    for path in paths:
        path.write_text(VARIANT)
    assert [file["path"] for file in studio.ask("home")["files"]] == ["why? 50%.yaml"]
    for path in paths:
        path.unlink()


def test_a_ruleset_leads_to_no_hidden_file_and_to_none_that_is_no_sheet(studio):
    for name in (".cards.csv", "notes.txt"):
        (studio.folder / name).write_text("name\nsecret_word\n")
        text = f"rulekit: 1\nvariant_of: duel\npieces: {{cards: {{and_from: {name}}}}}\n"
        assert "reads only sheets" in mistakes(studio, text)
    (studio.folder / ".game.yaml").write_text(VARIANT)
    assert "there is no file" in mistakes(studio, "rulekit: 1\nvariant_of: .game.yaml\n")


def test_a_folder_that_is_made_anew_is_still_the_studios(studio):
    assert mistakes(studio, VARIANT) == ""
    studio.folder.rename(studio.folder.with_name("old"))
    assert "can't be opened" in studio.post("home").json()["reason"]
    studio.folder.mkdir()
    (studio.folder / "base.yaml").write_text(VARIANT)
    assert mistakes(studio, f"{VARIANT}requires: base\n") == ""
