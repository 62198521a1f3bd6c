"""The reference pages say what the code has, and leave nothing out."""

import json
import re
from pathlib import Path

import pytest
import typer

from rulekit.bundled import bundled_folder
from rulekit.cli.app import COMMANDS, build
from rulekit.source.titles import RESERVED
from tests.docs import library_page

DOCS = Path(__file__).parents[2] / "docs"
PAGES = ["tutorial", "language", "boards", "library", "variants", "limits", "commands", "studio"]


def text_of(page):
    return (DOCS / f"{page}.md").read_text("utf-8")


def code_words(page):
    return set(re.findall(r"\w+", " ".join(re.findall(r"`[^`\n]+`", text_of(page)))))


def schema(name):
    return json.loads((bundled_folder("schemas") / f"{name}.schema.json").read_text("utf-8"))


def test_the_library_page_is_what_the_library_says():
    assert text_of("library") == library_page.page(), "run `python -m tests.docs.library_page`"


def test_every_key_of_a_ruleset_is_in_the_reference():
    ruleset = schema("ruleset")
    parts = ["option", "die", "piece", "zone", "var", "action", "metric", "scenario"]
    holders = [ruleset, ruleset["properties"]["payoff"], *map(ruleset["definitions"].get, parts)]
    assert {key for holder in holders for key in holder["properties"]} <= code_words("language")


def test_every_key_of_a_variant_alone_is_in_its_page():
    own = schema("variant")["properties"].keys() - schema("ruleset")["properties"].keys()
    assert own and own <= code_words("variants")


def test_the_reserved_words_are_those_of_the_language():
    listed = re.search(r"can't be names: `(.*)`", text_of("language"))[1]
    assert set(listed.split()) == RESERVED


def test_every_command_is_listed_and_every_flag_that_is_named_exists():
    page = text_of("commands")
    assert re.findall(r"(?m)^\| `([a-z]+)[ `]", page) == list(COMMANDS)
    commands = typer.main.get_command(build()).commands.values()
    flags = {flag for command in commands for param in command.params for flag in param.opts}
    assert set(re.findall(r"--[a-z]+", page)) <= {*flags, "--help", "--version"}


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text_of(page)):
        target = DOCS / (file or f"{page}.md")
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
