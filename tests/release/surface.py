"""All that can never be taken back, as one fact a line."""

import inspect
import io
import json
import os
import tempfile
import tomllib
from collections import Counter
from contextlib import redirect_stdout, suppress
from dataclasses import fields
from enum import EnumType
from pathlib import Path
from typing import get_args, get_type_hints
from unittest.mock import patch

import typer

import rulekit
from rulekit import user_cache
from rulekit.adapters import game_strings
from rulekit.analysis.reviews import findings, studies
from rulekit.bots.lineup import bot_names
from rulekit.bots.mcts import Effort
from rulekit.bots.seats import Seat
from rulekit.catalogue import Catalogue
from rulekit.cli import app
from rulekit.compiler.library import standard_library
from rulekit.source.nodes import to_data
from rulekit.testing import faults
from tests.conformance.shelf import Entry
from tests.release import move_texts, python_surface, web_surface

HERE = Path(__file__).parent
CHECKOUT = HERE.parents[1]
RECORD = HERE / "surface.txt"
RULESET = HERE / "format-1" / "orchard-run.yaml"

# Views and events have their schemas, and the layout of a rulebook is not promised.
# The figures of `tune` are named as those of `simulate`.
LEFT_OUT = (".view", ".events", ".sections", ".figures", ".trials[].figures")
NAMED = (
    *("options", "enums", "dice", "pieces", "zones", "vars", "define", "actions", "rules"),
    *("invariants", "metrics", "strategies", "teams", "roles"),
)
PLAYOUTS = "--games 20 --seed 1 --backend python"
SLIPS = {
    "BROKEN": ("count(tree)", "count(bush)"),
    "FAULTY": ("count(tree)", "8"),
    "IDLE": ("  whistle:\n", "  hum: {}\n  whistle:\n"),
    "WORDY": ("if p.coins >= goal:", "if p.coin is more than goal:"),
    "TEAMS": ("metrics:", "teams: {all: players}\nroles: {opener: first(players)}\nmetrics:"),
}
RUNS = (
    "list GAME",
    "rules GAME",
    "play GAME --seats trader --seed 1 --save SAVE",
    "replay SAVE",
    "replay SAVE --trace",
    "check GAME",
    "check WORDY",
    "check BROKEN",
    "check IDLE",
    "test GAME --games 1 --seed 1",
    "test FAULTY --games 5 --seed 1 --save SAVE",
    "explore GAME --variant turn-limit --set turn_limit=2",
    f"simulate GAME {PLAYOUTS} --seats trader,random --rotate",
    f"compare GAME {PLAYOUTS} --set goal=2",
    f"compare GAME {PLAYOUTS} --sweep goal=1,2",
    f"simulate TEAMS {PLAYOUTS}",
    "train GAME --seconds 0.01",
    "tune GAME --vary goal=1 --aim fair --aim turns=5..9 --seconds 0.1 --backend python",
)


def recorded():
    return set(RECORD.read_text("utf-8").splitlines()) if RECORD.exists() else set()


def current():
    game = rulekit.load(RULESET)
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.dict(os.environ, RULEKIT_CACHE=folder),
    ):
        parts = {
            "python": python_surface.facts(game),
            "command": _commands(),
            "output": _outputs(Path(folder)),
            "route": _routes(Path(folder)),
            "schema": _schemas(),
            "language": _library(),
            "shelf": _shelf(),
            "move": move_texts.still_read(recorded()),
            "word": _words(),
            "package": _package(game),
        }
        return {f"{part}: {fact}" for part, facts in parts.items() for fact in facts}


def _commands():
    root = typer.main.get_command(app.build())
    for name, command in {"rulekit": root, **root.commands}.items():
        yield f"{name} needs ({', '.join(p.name for p in command.params if p.required)})"
        arguments = [p for p in command.params if p.param_type_name == "argument"]
        for given in command.params:
            is_argument = given in arguments
            for flag in [f"argument {arguments.index(given)}"] if is_argument else given.opts:
                takes = "" if is_argument or given.is_flag else " VALUE"
                yield f"{name} {flag}{takes}"
                yield from [f"{name} {flag} repeats"] * (given.multiple or given.nargs < 0)
                yield from (f"{name} {flag} {word}" for word in _choices(command, given))


def _choices(command, given):
    kind = get_type_hints(inspect.unwrap(command.callback)).get(given.name)
    return [choice.value for choice in kind] if isinstance(kind, EnumType) else []


def paths(data, path=""):
    """The sides of a comparison are listed once."""
    if path in LEFT_OUT:
        return
    if path and isinstance(data, dict) and "format" in data:
        path = "(inner)"
    for key, value in data.items() if isinstance(data, dict) else ():
        yield f"{path}.{key}"
        yield from paths(value, f"{path}.{key}")
    for item in data if isinstance(data, list) else ():
        yield from paths(item, f"{path}[]")


def _outputs(folder):
    files = {"GAME": RULESET, "SAVE": folder / "fault.json"}
    for name, slip in SLIPS.items():
        files[name] = folder / f"{name.lower()}.yaml"
        files[name].write_text(RULESET.read_text("utf-8").replace(*slip), "utf-8")

    def printed(line):
        with redirect_stdout(io.StringIO()) as output, suppress(SystemExit):
            app.main([str(files.get(word, word)) for word in line.split()])
        return output.getvalue()

    for line in RUNS:
        command = line.split()[0]
        yield from (f"{command} --json {p}" for p in paths(json.loads(printed(f"{line} --json"))))
    for line in (f"simulate TEAMS {PLAYOUTS}", f"compare GAME {PLAYOUTS} --set goal=2"):
        columns = printed(f"{line} --csv -").splitlines()[0].split(",")
        yield from (f"{line.split()[0]} --csv {column}" for column in columns)


def _routes(folder):
    for route, answer in web_surface.answers(folder):
        yield from (f"{route} {path}" for path in paths(answer))


def _schemas():
    files = {p.name: json.loads(p.read_text("utf-8")) for p in CHECKOUT.glob("schemas/*.json")}

    def walk(schema, file, path, trail):
        if not isinstance(schema, dict):
            return
        if (reference := schema.get("$ref")) and reference not in trail:
            name, _, pointer = reference.partition("#")
            target = files[name or file]
            for step in pointer.split("/")[1:]:
                target = target[step]
            yield from walk(target, name or file, path, {*trail, reference})
        yield from (f"{path} = {json.dumps(value)}" for value in schema.get("enum", ()))
        for key, inner in schema.get("properties", {}).items():
            yield f"{path}.{key}"
            yield from walk(inner, file, f"{path}.{key}", trail)
        for key, mark in (
            ("items", "[]"),
            ("additionalProperties", ".*"),
            ("then", ""),
            ("else", ""),
        ):
            yield from walk(schema.get(key), file, path + mark, trail)
        for inner in schema.get("allOf", []) + schema.get("anyOf", []):
            yield from walk(inner, file, path, trail)

    for name, schema in files.items():
        yield from walk(schema, name, name.partition(".")[0], set())


def _library():
    library = standard_library()
    for part in ("values", "functions", "fields", "operators"):
        yield from (f"{part} {name}" for name in getattr(library, part))


def _shelf():
    catalogue = Catalogue()
    for entry in catalogue.games():
        game = Entry(entry.name).fewest()
        yield from (f"{game.name} for {players}" for players in game.player_range)
        yield from (f"{game.name} option {name}" for name in game.options)
        yield from (f"{game.name} strategy {name}" for name in game.strategies)
        own = set(_names(catalogue, game.name))
        yield from (f"{game.name} has {name}" for name in own | set(_contents(game)))
        for variant in catalogue.variants(game.name):
            yield f"{game.name} variant {variant.name}"
            added = set(_names(catalogue, game.name, (variant.name,))) - own
            yield from (f"{game.name}+{variant.name} has {name}" for name in added)


def _names(catalogue, game, variants=()):
    """All that a variant can name, or use in the lines that it adds."""
    rules = to_data(catalogue.assemble(game, variants).root)
    for section in NAMED:
        yield from (f"{section}.{name}" for name in rules.get(section) or ())
    yield from _lines(rules)
    for name, action in rules.get("actions", {}).items():
        labels = action.get("during", []) if action else []
        for label in [labels] if isinstance(labels, str) else labels:
            yield f"actions.{name} during {label}"
    # Compiling is slow, and only an action that a variant has touched can have other choices.
    plain = to_data(catalogue.assemble(game).root).get("actions")
    compiled = Entry(game, variants if rules.get("actions") != plain else ()).fewest()
    for name, action in compiled.describe()["actions"].items():
        yield from (f"actions.{name} choice {choice}" for choice in action["choices"])


def _lines(rules):
    """A variant's `replace` names lines that stand just once in a rule or an action."""
    actions = {name: (action or {}).get("do") for name, action in rules.get("actions", {}).items()}
    for name, text in [*rules["rules"].items(), *actions.items()]:
        counts = Counter(line.strip() for line in (text or "").splitlines())
        once = (line for line, count in counts.items() if count == 1 and line[:1] not in "#")
        yield from (f"the line in {name.partition('(')[0]}: {line}" for line in once)


def _contents(game):
    """Cards' names and tags are among the symbols."""
    symbols = set(game.box.symbols) - set(Entry("pig").fewest().box.symbols)
    yield from (f"symbol {symbol}" for symbol in symbols if symbol.isidentifier())
    for kind in game.box.kinds:
        yield from (f"pieces.{kind.name} field {field}" for field in kind.fields)


def _words():
    """What programs write inside a flag's value, or test an answer for."""
    settings = {each.name for kind in (Seat, Effort) for each in fields(kind)}
    lists = {
        "bot setting": settings - {"player", "parameters"},
        "review topic": studies.TOPICS,
        "finding": get_args(findings.Kind),
        "fault": get_args(faults.Kind),
        "OpenSpiel parameter": game_strings.DEFAULTS,
        "environment": [user_cache.VARIABLE],
    }
    return (f"{name} {word}" for name, words in lists.items() for word in words)


def _package(game):
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]
    yield f"name {project['name']}"
    yield from (f"script {name}" for name in project["scripts"])
    yield from (f"extra {name}" for name in project["optional-dependencies"] if name != "dev")
    yield from (f"bot {name}" for name in bot_names(game) if name not in game.strategies)
