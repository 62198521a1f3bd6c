from importlib import import_module

from tests.conformance.shelf import GAMES
from tests.release import python_surface, surface


def test_the_surface_is_as_recorded():
    recorded, current = surface.recorded(), surface.current()
    assert not (lost := recorded - current), "\n".join(["Programs rely on these:", *sorted(lost)])
    advice = "If these are to be kept for ever, run `python -m tests.release.record`:"
    assert not (new := current - recorded), "\n".join([advice, *sorted(new)])


def test_every_bundled_game_has_moves_on_record():
    games = {line.split()[1] for line in surface.recorded() if line.startswith("move: ")}
    assert games == {entry.name for entry in GAMES}, "run `python -m tests.release.record`"


def test_each_public_module_exports_what_the_page_names():
    named = {}
    for owner, name, _ in python_surface.promised():
        if owner.startswith("rulekit"):
            named.setdefault(owner, set()).add(name)
    assert "rulekit" in named
    assert {module: set(import_module(module).__all__) for module in named} == named
