"""A review as sentences and tables, for the terminal and for the page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import asin, pi

from rulekit.analysis.reports.sentences import changes
from rulekit.analysis.reports.sheets import Sheet
from rulekit.analysis.reviews.bench import skilled_bot
from rulekit.analysis.reviews.estimates import Estimate
from rulekit.analysis.reviews.evidence import RANDOM
from rulekit.analysis.reviews.findings import EARLY, percent, points
from rulekit.analysis.reviews.other_tables import PLAIN
from rulekit.analysis.reviews.power import Power
from rulekit.analysis.reviews.result import Review
from rulekit.diagnostics import counted
from rulekit.engine.labels import player_name
from rulekit.engine.probed_playouts import has_chance
from rulekit.language.english.phrases import series

_INTERVAL = "95% interval"
_MOST_POWERS = 16
_FEW_TIES = 0.01
_TRY_HARDER = "Give it more `--seconds`, or run `rulekit train` first."


@dataclass(frozen=True)
class Section:
    topic: str
    heading: str
    text: str
    sheets: Sequence[Sheet]


def title(review: Review) -> str:
    game = review.game
    setting = f" ({', '.join(words)})" if (words := changes(game)) else ""
    return f"A review of {game.title}{setting}, for {counted(game.players, 'player')}"


def method(review: Review) -> str:
    learnt = counted(review.weights.games if review.weights else 0, "game")
    text = (
        f"A bot learnt it from {learnt}, and {review.games:,} more were measured, "
        f"in {review.seconds:.0f} s with seed {review.seed}."
    )
    if review.payoffs:
        lo, hi = review.payoffs
        text += f" Wins say too little here, so 0% stands for a payoff of {lo} and 100% for {hi}."
    return text


def nothing_found(review: Review) -> str:
    if not review.tables:
        return "No game has been measured yet."
    if review.unsettled or review.doubts:
        return "Nothing was found to be wrong, in what there was time to settle."
    return "Nothing was found to be wrong."


def correction(review: Review) -> str:
    return (
        f"Ranges in brackets are widened for the {review.evidence.questions} things that were "
        "looked at, so that all hold in 19 reviews of 20. They are about how these bots play, "
        "and with another seed they may learn another way."
    )


def warnings(review: Review, advice: str = _TRY_HARDER) -> Iterator[str]:
    if review.doubts:
        yield " ".join(
            ["The bots may be too weak at this game to be trusted.", *review.doubts, advice]
        )
    if review.unsettled:
        yield f"There was too little time to settle {series(review.unsettled, 'and')}."
    yield from review.faults


def sections(review: Review) -> Iterator[Section]:
    makers = _length, _seats, _skill, _power, _course, _child
    found = (section for make in makers if review.tables for section in make(review))
    return (section for section in found if section.topic in review.topics)


def shown_powers(review: Review) -> list[Power]:
    """Of many, the greatest and the least, and all that a finding is about."""
    wanted = {power.subject for power in review.evidence.powers.wanted(review.only)}
    powers = [power for power in review.power if power.subject in wanted or review.only == "power"]
    if review.only is None:
        powers = [
            p for p in powers if not p.subject.is_place or (p.effect and p.effect.interval()[0] > 0)
        ]
    if len(powers) <= _MOST_POWERS or review.only == "power":
        return powers
    ends = [*powers[: _MOST_POWERS - 4], *powers[-4:]]
    named = {finding.subject for finding in review.findings}
    return [power for power in powers if power in ends or str(power.subject) in named]


def _cells(figure: Estimate) -> tuple[str, str]:
    low, high = figure.interval()
    return f"{figure.value:.1%}", f"{low:.1%} to {high:.1%}"


def _gets(review: Review) -> str:
    return "Payoff" if review.payoffs else "Wins"


def _length(review: Review) -> Iterator[Section]:
    tally = review.evidence.tally
    unit = "turns" if tally["turns"].total else "decisions"
    noun, own = "turns" if unit == "turns" else "moves", tally[unit]
    rows = [
        (
            str(table.players),
            table.bots,
            f"{spread.mean:,.1f}",
            f"{spread.percentile(10):,} to {spread.percentile(90):,}",
            f"{spread.highest:,}",
            f"{table.tally['unfinished'].mean:.1%}",
        )
        for table in review.tables
        for spread in [table.tally[unit]]
    ]
    # A few games that are cut off would swell a mean.
    text = f"The usual game takes {own.percentile(50):,} {noun}"
    text += f", with {tally['decisions'].percentile(50):,} moves." if unit == "turns" else "."
    if tally["unfinished"].mean >= 1 / 2:
        text = "Most games never end, and count as far as they went."
    if tally["drawn"].total and not review.payoffs:
        text += f" {percent(tally['drawn'].mean)} are drawn."
    if "tied" in tally and tally["tied"].mean >= _FEW_TIES:
        text += f" {percent(tally['tied'].mean)} end in a tie that everyone wins."
    headings = ("Players", "Bots", noun.capitalize(), "Eight in ten", "Most", "Never end")
    yield Section("length", "Length", text, [Sheet(headings, rows)])


def _seats(review: Review) -> Iterator[Section]:
    evidence, rules = review.evidence, review.game.rules
    named = {player_name(seat): f"seat {seat}" for seat in range(review.game.players)}
    named |= {f"Team {name}": f"group {name}" for name in rules.teams}
    named |= {f"Role {name}": f"group {name}" for name in rules.roles}
    rows = [(name, *_cells(wins)) for name, key in named.items() if (wins := evidence.share(key))]
    text = "With a skilled bot at every seat. A draw, or a win that all have, is shared."
    if slips := skilled_bot(review.game).slips:
        text += (
            f" With no luck to vary the games, each makes one move in {1 / slips:.0f} at random."
        )
    yield Section("seats", "Seats", text, [Sheet(("Seat", _gets(review), _INTERVAL), rows)])


def _skill(review: Review) -> Iterator[Section]:
    luck, ladder, sentences = review.evidence.luck, review.evidence.ladder, []
    if not has_chance(review.game):
        sentences.append("There is no luck in the rules.")
    elif luck and not review.evidence.tally["apart"].total:
        sentences.append("When play is equal, every game had the same result.")
    elif luck:
        low, high = luck.interval()
        span = f" ({percent(low)} to {percent(high)})" if low < high else ""
        sentences.append(
            f"When play is equal, the deal and the dice decide {percent(luck.value)} "
            f"of the result{span}."
        )
    if RANDOM in ladder and review.evidence.skilled in ladder:
        sentences.append(
            f"Among skilled players, a random one gets {percent(ladder[RANDOM].value)} "
            f"where they get {percent(ladder[review.evidence.skilled].value)}. "
            "`learned` has taught itself the game, and `slips` is the share of random moves."
        )
    rows = [(bot, *_cells(wins), f"{wins.games:,}") for bot, wins in ladder.items()]
    sheet = Sheet(("Among skilled bots", _gets(review), _INTERVAL, "Games"), rows)
    yield Section("skill", "Luck and skill", " ".join(sentences), [sheet])


def _power(review: Review) -> Iterator[Section]:
    shown, named = shown_powers(review), {finding.subject for finding in review.findings}
    rows = [
        (
            str(power.subject),
            points(effect.value),
            " to ".join(map(points, effect.interval())),
            percent(power.taken),
        )
        for power in shown
        if (effect := power.effect)
    ]
    text = "The points that a skilled seat loses when it alone may not choose each."
    if len(shown) < len(review.power) and review.only is None:
        text += f" These are {len(shown)} of the {len(review.power)} that were measured."
    text = " ".join([text, *_spared(review, shown)])
    stressed = frozenset(at for at, row in enumerate(rows) if row[0] in named)
    if rows:
        sheet = Sheet(("Choice", "Worth", _INTERVAL, "Taken when offered"), rows, stressed)
        yield Section("power", "The power of each choice", text, [sheet])


def _spared(review: Review, shown: Sequence[Power]) -> Iterator[str]:
    """Why the choices at the head of the table are not called dominant."""
    for power in (each for each in shown if each.subject.choice):
        family, lead = review.evidence.powers.family_of(power), f"`{power.subject}` is not called"
        if not power.effect or power.effect.value < family.least_to_dominate(power):
            continue
        if power is family.prize:
            yield f"{lead} dominant, as it comes on offer last: the game is played for it."
        elif family.is_left_for_later(power):
            yield f"{lead} dominant, as skilled play leaves it for later."


def _course(review: Review) -> Iterator[Section]:
    evidence, sentences = review.evidence, []
    if early := evidence.settled.get(EARLY):
        sentences.append(
            f"Of what the deal leaves open, {percent(early.value)} is settled "
            "a third of the way in."
        )
    if evidence.forced is not None:
        sentences.append(f"{percent(evidence.forced)} of all moves are no choice at all.")
    rows = [
        (percent(stage), *_cells(share), f"{even_race(stage):.0%}")
        for stage, share in evidence.settled.items()
    ]
    sheet = Sheet(("Of the game played", "Settled", _INTERVAL, "In an even race"), rows)
    yield Section("course", "The course of a game", " ".join(sentences), [sheet])


def even_race(stage: float) -> float:
    """How much is settled where every step of a game counts alike, by the arcsine law."""
    return 2 / pi * asin(stage)


def _child(review: Review) -> Iterator[Section]:
    child, skilled = review.child, review.evidence.share("skilled")
    if not (child and skilled):
        return
    text = (
        "A child here is half as quick, forgets half of what it has seen each turn, and makes one "
        f"move in ten at random. It gets {percent(child.value)} where a grown-up gets "
        f"{percent(skilled.value)}."
    )
    if best := review.kindest_variant:
        wins = (percent(review.by_variant[name].wins(0).value) for name in (PLAIN, best))
        text += f" Of the variants, `{best}` helps it most"
        text += f": sitting first among `{review.by_variant[best].bots}` bots, it goes from "
        text += f"{next(wins)} to {next(wins)}."
    elif len(review.by_variant) > 1:
        text += " No variant was seen to help it."
    ranked = sorted(review.by_variant.items(), key=lambda each: -each[1].wins(0).value)
    rows = [(name or "none", table.bots, *_cells(table.wins(0))) for name, table in ranked]
    rows = rows if rows[1:] else []
    sheet = Sheet(("Variant", "Bots", "A child who sits first wins", _INTERVAL), rows)
    yield Section("child", "A child against grown-ups", text, [sheet])
