"""`rulekit rules --ir` prints every program."""

import re

import pytest

import rulekit
from benchmarks.large_games import DECK_BUILDER
from rulekit.cli import main
from rulekit.compiler.ir import features
from rulekit.engine.program_text import program_text


def printed(capsys, *arguments):
    with pytest.raises(SystemExit) as stop:
        main(["rules", *arguments])
    return stop.value.code, *capsys.readouterr()


@pytest.mark.parametrize("chosen", [(), ("events", "hosted", "lazy"), features.ALL[:2]])
def test_every_place_that_the_program_goes_to_is_printed(chosen):
    text = program_text(rulekit.loads(DECK_BUILDER), chosen)
    headings = re.findall(r"^([^\s(:]+).*:$", text, re.MULTILINE)
    targets = re.findall(r"(?:goto|call) ([^\s(]+)", text)
    assert len(set(headings)) == len(headings)
    assert {"effect#1"} < set(targets) <= set(headings)


def test_a_feature_adds_its_steps(capsys):
    plain, told = (printed(capsys, "pig", "--ir", *more)[1] for more in ([], ["--feature=events"]))
    assert "report rolled(" in told
    assert "report" not in plain and "one of 6, by chance" in plain


def test_an_unknown_feature_is_named(capsys):
    code, _, complaint = printed(capsys, "pig", "--ir", "--feature", "event")
    assert code == 1 and "did you mean `events`?" in complaint
