"""The jobs that play many games: trials for faults, what a house rule changes, and a review."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from rulekit.analysis import compare, simulate
from rulekit.analysis.reports import sentences
from rulekit.analysis.reviews import text as review_text
from rulekit.analysis.reviews.session import review
from rulekit.analysis.stats.comparison import FEWEST_GAMES
from rulekit.authoring import service
from rulekit.authoring.english import for_players
from rulekit.authoring.house_rules.rewrites import with_item
from rulekit.authoring.service.mistakes import problem_of
from rulekit.authoring.trial_games import try_out
from rulekit.diagnostics import Diagnostic
from rulekit.engine.game import Game
from rulekit.engine.playouts import Backend
from rulekit.errors import BadRequest, RuleError, RulesetError
from rulekit.loading import game_from
from rulekit.studio import formats, requests
from rulekit.studio.workshop import Workshop, mistake

_SEED = 1
_FIRST_SECONDS = 0.7
"""For a round in Python, which needs no time to compile."""
_LONGEST_ROUND, _LONGEST_RUN = 8, 45
_GROWTH = 5
_ENOUGH_GAMES, _MOST_GAMES = 10_000, 100_000
_SEARCH, _SLIPS = "mcts:iterations=50", ":slips=0.1"
REVIEW_SECONDS = (10, 60)
_LONGER = "The command `rulekit review` can give them more time."
_IN_WORDS = ("length", "skill", "course", "child")
"""The topics of a review whose sentences make sense without their tables."""


@dataclass(frozen=True)
class _Round:
    sentences: list[str]
    method: str
    doubt: str | None
    seconds: float
    """Of play alone."""


def trials(workshop: Workshop, request: requests.Text) -> formats.Mistakes:
    """What `rulekit check` finds beyond the errors of a keystroke."""
    draft = workshop.draft(request)
    found = service.problems(draft, thorough=True)
    if draft.study.game and all(each.severity == "warning" for each in found):
        try:
            faults = _faults_in_play(workshop.game(draft))
        except RulesetError as error:
            faults = error.diagnostics
        found += [_as_problem(draft, fault) for fault in faults]
    return {"mistakes": [*map(mistake, found)]}


def _faults_in_play(game: Game) -> tuple[Diagnostic, ...]:
    """Also with the most players, for whom pieces run out first."""
    trial, most = try_out(game), game.player_range[-1]
    if trial.diagnostics or game.players == most:
        return trial.diagnostics
    return try_out(game.with_settings(most), earlier=[trial]).diagnostics


def _as_problem(draft: service.Draft, fault: Diagnostic) -> service.Problem:
    """A house rule may well mean to end what was always true in its game."""
    problem = problem_of(draft, fault)
    for key, _ in draft.checked.assembly.root.section("invariants"):
        if key.span == fault.span and not draft.owns(key.span):
            end = service.Position(len(draft.lines) - 1, len(draft.lines[-1]))
            text = with_item(draft.text, ("remove",), f"invariants.{key.text}")
            return replace(
                problem,
                message=f"in a trial game it was no longer true that “{key.text}”",
                hint="if that is as you mean it, “Fix it” takes this check out",
                fix=service.Edit(service.Range(service.Position(0, 0), end), text),
            )
    return problem


def measured(workshop: Workshop, request: requests.Measured) -> Iterator[formats.Findings]:
    """Each round plays more games than the last. A whole game is measured by itself."""
    game = workshop.game(workshop.draft(request))
    base = _plain(workshop, game) if game.variants else None
    if request.bot not in ("random", "mcts", *game.strategies):
        raise BadRequest(f"there is no bot `{request.bot[:60]}` for this game")
    seats = _SEARCH if request.bot not in ("random", *game.strategies) else request.bot
    seats += _SLIPS * (request.slips and seats != "random")
    began, games = time.monotonic(), FEWEST_GAMES
    for number in count():
        played = _round(base, game, games, seats, "python" if number < 2 else "auto")
        is_settled = games >= _ENOUGH_GAMES and not played.doubt
        is_final = is_settled or games >= _MOST_GAMES or time.monotonic() - began > _LONGEST_RUN
        # The first round is only for timing, unless games are slow.
        if number or is_final or played.seconds > _FIRST_SECONDS / 2:
            told = [*played.sentences, *([played.doubt] if is_final and played.doubt else [])]
            each = " with the rule and as many without," * bool(base)
            extent = f"{games:,} games{each} for {for_players([game.players])}."
            yield {
                "sentences": told,
                "extent": extent,
                "method": played.method,
                "is_final": is_final,
            }
        if is_final:
            return
        room = (_LONGEST_ROUND if number else _FIRST_SECONDS) / max(played.seconds, 1e-4)
        wanted = games * min(max(room, 2), _GROWTH if number else 100)
        games = min(int(float(f"{wanted:.1g}")), _MOST_GAMES)


def reviewed(workshop: Workshop, request: requests.Text) -> Iterator[formats.Findings]:
    """A quick review, and then one as long as the command's."""
    game = workshop.game(workshop.draft(request))
    for seconds in REVIEW_SECONDS:
        with _faults_told():
            found = review(game, seconds, seed=_SEED, plugins=workshop.premises.plugins)
        told = [finding.text for finding in found.findings] or [review_text.nothing_found(found)]
        told += [s.text for s in review_text.sections(found) if s.topic in _IN_WORDS and s.text]
        yield {
            "sentences": [*told, *review_text.warnings(found, _LONGER)],
            "extent": review_text.method(found),
            "method": review_text.correction(found),
            "is_final": seconds == REVIEW_SECONDS[-1],
        }


@contextmanager
def _faults_told() -> Iterator[None]:
    try:
        yield
    except RuleError as error:
        fault = error.diagnostic
        place = f"{Path(fault.span.file.name).name}, line {fault.span.line}"
        raise BadRequest(f"a game went wrong: {fault.message} ({place})") from None


def _round(base: Game | None, game: Game, games: int, seats: str, backend: Backend) -> _Round:
    with _faults_told():
        if base is None:
            run = simulate(game, games, seats=seats, seed=_SEED, backend=backend)
            return _Round(sentences.findings(run), sentences.method(run), None, run.seconds)
        found = compare(base, game, games, seats=seats, seed=_SEED, backend=backend)
    method, seconds = (
        sentences.method(found.base, [found]),
        found.base.seconds + found.changed.seconds,
    )
    return _Round(sentences.verdicts(found), method, sentences.doubt([found]), seconds)


def _plain(workshop: Workshop, varied: Game) -> Game:
    base = game_from(workshop.catalogue, workshop.catalogue.assemble(varied.assembly.files[0]))
    is_other = varied.players != base.players and varied.players in base.player_range
    return base.with_settings(varied.players) if is_other else base
