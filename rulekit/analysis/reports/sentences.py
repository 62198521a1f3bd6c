"""Results in a designer's words, for the terminal and for the page."""

from collections import Counter
from collections.abc import Sequence

from rulekit.analysis.stats.comparison import (
    FEWEST_GAMES,
    NOTICEABLE_RATE,
    NOTICEABLE_SHARE,
    Comparison,
    Difference,
)
from rulekit.analysis.stats.figures import Topic
from rulekit.analysis.stats.simulation import Simulation
from rulekit.diagnostics import counted
from rulekit.engine.game import Game

CORRECTION = "The intervals are widened so that all of them hold together 95 times in 100."
STARS = "A star marks a real difference from the plain game."
_ENDINGS = {
    "drawn": "Draws are",
    "shared": "Shared wins are",
    "lost": "Games that everyone loses are",
    "unfinished": "Unfinished games are",
}


def changes(game: Game) -> list[str]:
    """The variants, and the options that are not as the rules have them."""
    options = game.box.options
    settings = (
        f"{name}={str(option.value).lower() if isinstance(option.value, bool) else option.value}"
        for name, option in options.items()
        if option.value != option.default
    )
    return [*game.variants, *settings]


def title(simulation: Simulation) -> str:
    game = simulation.game
    return f"{game.title} with {_listed(changes(game))}" if changes(game) else game.title


def question(comparisons: Sequence[Comparison]) -> str:
    base, runs = comparisons[0].base.game, [each.changed for each in comparisons]
    told = {*changes(base), *(word for run in runs for word in run.name.split(" + "))}
    shared = [
        word
        for word in changes(runs[0].game)
        if word not in told and all(word in changes(run.game) for run in runs)
    ]
    lead = f"{' + '.join(shared)} with " if shared else ""
    return f"{base.title}: plain against {lead}{_listed([run.name for run in runs])}"


def method(simulation: Simulation, compared: Sequence[Comparison] = ()) -> str:
    plan, bots = simulation.plan, simulation.bots
    held = Counter(map(str, plan.seats))
    who = " against ".join(
        bot if seats == 1 else f"{seats} of {bot}" for bot, seats in held.items()
    )
    who = f"all {bots[0]}" if len(bots) == 1 < len(plan.seats) else who
    rotated = ", changing seats" if plan.rotate else ""
    runs = [simulation, *(each.changed for each in compared)]
    fewest, most = min(run.games for run in runs), max(run.games for run in runs)
    games = (f"{fewest:,} to " if fewest < most else "") + counted(most, "game")
    sizes = [str(size) for size in sorted({run.game.players for run in runs})]
    players = f"{_listed(sizes, 'or')} player{'s' * (sizes != ['1'])}"
    backends = _listed(sorted({run.plan.backend for run in runs}))
    return (
        f"{games}{' of each' if compared else ''} for {players}, {who}{rotated}. "
        f"Seed {plan.seed}, {backends} back end."
    )


def findings(simulation: Simulation) -> list[str]:
    if not simulation.games:
        return []
    turns = simulation["turns.mean"]
    length = turns if turns.spread.total else simulation["decisions.mean"]
    low, high = length.spread.percentile(10), length.spread.percentile(90)
    found = [f"A game takes {length.value_text} {length.subject} on average."]
    if length.spread.lowest == length.spread.highest:
        found = [f"Every game took {counted(low, length.subject[:-1])}."]
    elif low < high:
        found[0] += f" Eight in ten take {low:,} to {high:,}."
    if bots := simulation.on("bot"):
        ranked = sorted(bots, key=lambda figure: -figure.spread.mean)
        held = Counter(map(str, simulation.plan.seats))
        wins = [
            f"{bot.value_text} for {'each ' * (held[bot.subject] > 1)}{bot.subject}"
            for bot in ranked
        ]
        found.append(f"Wins come to {_listed(wins)}.")
        if not simulation.plan.rotate:
            found[-1] += " That includes any edge of a seat; rotate the seats to take it out."
    if teams := [each for each in simulation.on("team") if each.spread.count]:
        wins = [f"{team.value_text} for {team.subject}" for team in teams]
        found.append(f"By team, wins come to {_listed(wins)}.")
    elif (shared := simulation.figures.get("shared_win_rate")) and shared.spread.mean > 0.5:
        found.append(f"{shared.value_text} of games have several winners, and count for each.")
    found += _fairness(simulation)
    if simulation.unfinished:
        found.append(
            f"{counted(simulation.unfinished, 'game')} hit the limit on turns or decisions. "
            "Such a game counts as far as it went, and as no win."
        )
    if simulation["choices.mean"].value == 1:
        found.append("No player had a choice in the games where that was counted.")
    return found


def _fairness(simulation: Simulation) -> list[str]:
    favoured, seats = simulation.favoured_seats(), simulation.on("seat")
    if not favoured:
        return [] if favoured is None else ["No seat shows a clear edge."]
    average = seats[0].written(sum(seat.spread.mean for seat in seats) / len(seats))
    names, rates = zip(*((seats[at].subject, seats[at].value_text) for at in favoured), strict=True)
    verb = "has" if len(favoured) == 1 else "have"
    rival = (
        f"{seats[1 - favoured[0]].value_text} for {seats[1 - favoured[0]].subject}"
        if len(seats) == 2
        else f"{average} for the average seat"
    )
    return [f"{_listed(names)} {verb} an edge, winning {_listed(rates)} against {rival}."]


def verdicts(comparison: Comparison) -> list[str]:
    """A sentence for each real difference, and for what there is no sign of."""
    if not comparison.differences:
        return [f"Too few games to compare: each side needs at least {FEWEST_GAMES}."]
    real = [each for each in comparison.differences if each.significant]
    # Games that don't end explain most of the other differences.
    real.sort(key=lambda each: each.base.name != "unfinished_rate")
    topics = {each.base.topic for each in real}
    # Payoffs and uses of actions mostly say again what wins and length have said.
    hidden = {"payoff"} if topics & {"seat", "bot", "team"} else set()
    hidden |= {"action"} if topics - {"action", "payoff"} else set()
    found = [_sentence(each) for each in real if each.base.topic not in hidden]
    if not real:
        found.append("No difference shows.")
    elif same := _unchanged(comparison, topics):
        found.append(f"No change shows in {_listed(same, 'or')}.")
    for verb, ours, theirs in (
        ("drops", comparison.base, comparison.changed),
        ("adds", comparison.changed, comparison.base),
    ):
        if names := [f"`{a.subject}`" for a in ours.on("action") if a.name not in theirs.figures]:
            found.append(f"The change {verb} the action{'s' * (len(names) > 1)} {_listed(names)}.")
    if comparison.changed.unfinished or comparison.base.unfinished:
        cut = f"{comparison.base.unfinished:,} plain and {comparison.changed.unfinished:,} changed"
        found.append(f"{cut} games were cut off unfinished, and count as far as they went.")
    return found


def doubt(comparisons: Sequence[Comparison]) -> str | None:
    """Whether more games are needed."""
    needed = max((each.games_needed or 0 for each in comparisons), default=0)
    if not needed:
        return None
    unsure = [each.base for run in comparisons for each in run.differences if each.is_open]
    sizes = (
        f"{NOTICEABLE_RATE * 100:.0f} points" if each.is_rate else f"{NOTICEABLE_SHARE:.0%}"
        for each in unsure
    )
    labels = [f'"{label}"' for label in dict.fromkeys(each.label for each in unsure)]
    labels[2:] = ["others"] if len(labels) > 3 else labels[2:]
    return (
        f"More games are needed to rule out a change of {_listed([*dict.fromkeys(sizes)], 'or')} "
        f"in {_listed(labels)}. About {needed:,} of each would settle it."
    )


def change_text(difference: Difference, value: float) -> str:
    return difference.base.written(value, "+", difference.interval).replace("%", "")


def range_text(difference: Difference) -> str:
    return " to ".join(change_text(difference, end) for end in difference.interval)


def _sentence(difference: Difference) -> str:
    base, is_up = difference.base, difference.change > 0
    now, then = (
        base.written(side.value, "", difference.interval) for side in (difference.changed, base)
    )
    direction = "rises" if is_up else "falls"
    more, unit = "more" if is_up else "less", ""
    if base.name == "turns.mean":
        claim, unit = f"Games are {'longer' if is_up else 'shorter'}", " turns"
    elif base.name == "decisions.mean":
        claim = f"Games take {'more' if is_up else 'fewer'} decisions"
    elif base.topic == "choices":
        claim, unit = f"Players have {more} to choose from", " legal moves"
    elif base.topic in ("seat", "bot"):
        claim = f"{'The bot ' * (base.topic == 'bot')}{base.subject} wins {more} often"
    elif base.topic in ("team", "role"):
        claim = f"Wins of {base.subject} are {more} common"
    elif base.topic == "ending":
        claim = f"{_ENDINGS[base.subject]} {more} common"
    elif base.topic == "action":
        claim, unit = f"`{base.subject}` is used {more}", " times a game"
    else:
        claim = f'"{base.label}" {direction}'
    change = range_text(difference) + " points" * base.is_rate
    return f"{claim}: {now}{unit} against {then} (a change of {change})."


def _unchanged(comparison: Comparison, changed: set[Topic]) -> list[str]:
    compared = {each.base.topic for each in comparison.differences}
    questions = {"length": "length", "seat": "which seat wins", "bot": "which bot wins"}
    questions["team"] = "which team wins"
    return [words for topic, words in questions.items() if topic in compared - changed]


def _listed(words: Sequence[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
