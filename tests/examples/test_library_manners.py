"""What a program that embeds rulekit can rely on."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

import rulekit

USE = """
import json, logging, random, sys, warnings

def settings():
    root = logging.getLogger()
    return random.getstate(), sys.getrecursionlimit(), sys.path[:], root.handlers[:], root.level

warnings.simplefilter("error")
before = settings()
import rulekit

match = rulekit.load("kleine-monster", variants=["tranquil", "open-hands"]).start()
while not match.over and match.decisions < 30:
    match.play(match.to_move[0], match.legal(match.to_move[0])[0])
match.view(0), match.events(0), match.sample(0), match.save("match.json")
rulekit.resume("match.json")
for wrong in (lambda: rulekit.loads("rulekit: 1"), lambda: match.play(0, "jump")):
    try:
        wrong()
    except rulekit.RulekitError:
        pass
assert settings() == before
with open("modules.json", "w") as file:
    json.dump(list(sys.modules), file)
"""
HEAVY = {"click", "typer", "rich", "starlette", "uvicorn", "llvmlite", "numpy", "hypothesis"}


@pytest.fixture(scope="module")
def used(tmp_path_factory):
    folder = tmp_path_factory.mktemp("use")
    done = subprocess.run([sys.executable, "-c", USE], cwd=folder, capture_output=True, text=True)
    return done, folder


def test_the_library_prints_nothing_and_leaves_the_process_as_it_was(used):
    done, folder = used
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    assert {path.name for path in folder.iterdir()} == {"match.json", "modules.json"}


def test_playing_loads_no_command_line_web_or_llvm_code(used):
    modules = json.loads((used[1] / "modules.json").read_text())
    assert not HEAVY & {name.partition(".")[0] for name in modules}
    assert not {"rulekit.cli", "rulekit.web", "rulekit.compiler.backends.native"} & set(modules)


def story(game, seed):
    match, luck = game.start(seed), Random(seed)
    while not match.over and match.decisions < 60:
        seat = luck.choice(match.to_move)
        with pytest.raises(rulekit.IllegalMove):
            match.play(seat, "pass")
        match.play(seat, luck.choice(match.preferred(seat, "searcher")))
    return match.events(0), match.view(1), match.to_dict()


def test_threads_that_share_a_new_game_play_as_they_would_alone():
    alone, shared = (rulekit.load("kleine-monster", players=3) for _ in range(2))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as threads:
            together = list(threads.map(story, [shared] * 8, range(8)))
    finally:
        sys.setswitchinterval(interval)
    assert together == [story(alone, seed) for seed in range(8)]


def test_what_one_load_was_given_is_unknown_to_the_next(tmp_path):
    plugin = tmp_path / "mine.py"
    plugin.write_text(
        "from rulekit.hooks import HouseRule, hookimpl\n"
        "@hookimpl\n"
        "def rulekit_variants():\n"
        "    return [HouseRule('mine', lambda game: {'max_turns': 1})]\n"
    )
    assert rulekit.load("pig", variants=["mine"], plugins=[plugin]).variants == ("mine",)
    with pytest.raises(rulekit.RulekitError, match="mine"):
        rulekit.load("pig", variants=["mine"])
