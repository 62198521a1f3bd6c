import sys

import pytest

from rulekit import extras
from rulekit.cli.app import COMMANDS, main


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        with pytest.raises(SystemExit) as caught:
            main(arguments)
        printed = capsys.readouterr()
        assert caught.value.code == 0, printed.err
        return printed.out

    return run


@pytest.mark.parametrize(
    ("platform", "name", "typed"),
    [
        ("linux", "our game", "'our game.yaml'"),
        ("win32", "our game", '"our game.yaml"'),
        ("win32", "Ada's", '"Ada\'s.yaml"'),
        ("win32", "cats&dogs", '"cats&dogs.yaml"'),
        ("win32", "games\\würfel", "games\\würfel.yaml"),
        ("win32", "-first", "./-first.yaml"),
    ],
)
def test_a_printed_command_is_quoted_for_the_systems_shell(run, monkeypatch, platform, name, typed):
    run("new", "ruleset", "imports-all-that-it-needs")
    monkeypatch.setattr(sys, "platform", platform)
    assert f"  rulekit play {typed}\n" in run("new", "ruleset", "--", name)


def test_on_windows_an_extra_is_named_in_double_quotes(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert extras.how_to_install("web") == 'run: pip install "rulekit-games[web]"'


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_names_no_python_type(run, command):
    page = run(*command.split(), "--help")
    assert "Show this message" in page
    assert not [name for name in ("<bool>", "<str>", "<list", "<path>", "<int") if name in page]
