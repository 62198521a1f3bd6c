"""Follows each page from top to bottom, as its reader would.

- A `yaml` block that opens with `# NAME.yaml` is saved under that name. One that doesn't is added
  to the page's first file as a variant, and is then tested.
- A `csv` block is saved under the name in its first line.
- Each line of an `sh` block must succeed. A `console` block must also print what it shows.
"""

import io
import re
import shlex
from pathlib import Path

import pytest

import rulekit
from rulekit.testing.scenarios import run_scenarios
from tests.authoring.running import run

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")


def blocks(page):
    text = (DOCS / f"{page}.md").read_text("utf-8")
    return re.findall(r"(?ms)^```(\w*)\n(.*?)^```$", text)


def typed(line):
    program, command, *arguments = shlex.split(line)
    assert program == "rulekit"
    if command == "serve":
        # A server never returns. Its own tests start it; here, what it is given must load.
        command, arguments = "rules", arguments[:1]
    if command == "studio":
        arguments.append("--help")
    if command in ("simulate", "compare"):
        arguments += ["--backend", "python", "--games", "10"]
    with pytest.MonkeyPatch.context() as patch:
        # The person makes one move, and leaves.
        patch.setattr("sys.stdin", io.StringIO("1\n"))
        return run(command, *arguments)


def assert_succeeds(line):
    result = typed(line)
    assert result.code == 0 and result.out and "warning" not in result.err, (line, result.err)


def assert_prints(session):
    for entry in ("\n" + session).split("\n$ ")[1:]:
        line, _, shown = entry.partition("\n")
        result = typed(line)
        pattern = ".*".join(re.escape(part.strip()) for part in shown.split("..."))
        assert re.fullmatch(pattern, (result.err + result.out).strip(), re.DOTALL), result


def assert_fits(fragment, game):
    Path("addition.yaml").write_text(f"rulekit: 1\nvariant_of: {game}\n{fragment}", "utf-8")
    result = run("check", "addition.yaml", "--players", 2)
    assert result.code == 0, result.err
    results = run_scenarios(rulekit.load("addition.yaml"))
    assert [str(failure) for result in results for failure in result.failures] == []


@pytest.mark.parametrize(
    "page",
    [
        *("tutorial", "card-tutorial", "language", "cards", "secrets", "boards"),
        *("variants", "commands", "architecture", "tuning"),
    ],
)
def test_every_example_of_a_page_works(page):
    saved = []
    for language, text in blocks(page):
        if language == "yaml" and (named := re.match(r"# (\S+\.yaml)\n", text)):
            saved.append(named[1])
            Path(named[1]).write_text(text, "utf-8")
            result = run("check", named[1], "--players", 2)
            assert named[1] in ("slip.yaml", "words.yaml") or (result.code, result.err) == (0, "")
        elif language == "yaml":
            assert_fits(text, saved[0])
        elif language == "csv":
            Path(text.split()[1]).write_text(text, "utf-8")
        elif not language:
            continue
        elif language == "sh":
            for line in text.splitlines():
                assert_succeeds(line)
        else:
            assert language == "console"
            assert_prints(text)


def test_the_first_house_rule_is_under_ten_lines_and_empties_the_cart():
    text = next(text for language, text in blocks("tutorial") if language == "yaml")
    scenario = (
        "scenarios:\n  all goes:\n    players: 4\n"
        "    given: move [track[1].piece, track[2].piece] to players[0].cart\n"
        "    start: rob(players[0])\n    moves: [put_back 1, put_back 2]\n"
        "    then: players[0].cart.empty\n"
    )
    (result,) = run_scenarios(rulekit.loads(text + scenario))
    assert len(text.splitlines()) < 10 and result.passed


def test_the_first_command_of_the_plugin_guide_plays_with_its_plugin():
    guide = blocks("plugins")
    Path("sudden_death.py").write_text(next(text for kind, text in guide if kind == "python"))
    assert_succeeds(next(text for kind, text in guide if kind == "sh"))
