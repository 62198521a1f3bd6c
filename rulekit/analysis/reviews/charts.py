"""The charts of a review's page."""

from collections.abc import Collection, Iterator, Mapping

from matplotlib.ticker import MaxNLocator, PercentFormatter

from rulekit.analysis.reports.charts import Chart, colour, drawn, new_canvas, short, styled
from rulekit.analysis.reviews import text
from rulekit.analysis.reviews.estimates import Estimate
from rulekit.analysis.reviews.result import Review
from rulekit.analysis.stats.spreads import Spread
from rulekit.engine.labels import player_name

_INK, _GREY = "#1c2329", "#8a949c"


def charts(review: Review) -> dict[str, Chart]:
    """By topic."""
    with styled():
        return dict(_charts(review)) if review.tables else {}


def _charts(review: Review) -> Iterator[tuple[str, Chart]]:
    evidence, even = review.evidence, review.evidence.share("skilled")
    measure = "Payoff" if review.payoffs else "Wins"
    turns, moves = evidence.tally["turns"], evidence.tally["decisions"]
    length, unit = (turns, "turns") if turns.total else (moves, "moves")
    if length.lowest < length.highest:
        yield "length", _lengths(length, unit)
    seats = {player_name(at): evidence.share(f"seat {at}") for at in range(review.game.players)}
    seats |= {name: evidence.share(f"group {name}") for name in review.game.rules.teams}
    named = {finding.subject for finding in review.findings}
    yield "seats", _bars(f"{measure} between equal players", seats, named, even)
    yield (
        "skill",
        _bars(f"{measure} of each bot among skilled ones", evidence.ladder, {evidence.skilled}),
    )
    if powers := {str(power.subject): power.effect for power in text.shown_powers(review)[:30]}:
        yield "power", _bars("What a seat loses without each choice", powers, named)
    if evidence.settled:
        yield "course", _course(evidence.settled)
    wins = {name or "no variant": table.wins(0) for name, table in review.by_variant.items()}
    if len(wins) > 1:
        ranked = dict(sorted(wins.items(), key=lambda each: -each[1].value))
        yield "child", _bars("A child's wins with each variant", ranked, {review.kindest_variant})


def _bars(
    caption: str,
    figures: Mapping[str, Estimate | None],
    stressed: Collection[str | None],
    mark: Estimate | None = None,
) -> Chart:
    known = {name: figure for name, figure in figures.items() if figure}
    canvas, axes = new_canvas(max(1.6, 0.6 + 0.27 * len(known)))
    for at, (name, figure) in enumerate(known.items()):
        axes.barh(at, figure.value, 0.68, color=colour(name in stressed))
        axes.plot(figure.interval(), (at, at), "|-", color=_INK, lw=1.1, ms=5)
    if mark:
        axes.axvline(mark.value, color=_INK, lw=1, ls=":")
    axes.set_yticks(range(len(known)), [short(name) for name in known])
    axes.set_ylim(max(len(known), 1) - 0.5, -0.5)
    axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(
        PercentFormatter(1, decimals=0 if axes.get_xlim()[1] > 0.05 else 1)
    )
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")
    return drawn(caption, canvas)


def _lengths(spread: Spread, unit: str) -> Chart:
    canvas, axes = new_canvas(2.4)
    bars = spread.histogram(40, (spread.lowest, spread.percentile(99)))
    shares = [bar.games / spread.count for bar in bars]
    axes.bar(
        [(bar.first + bar.last) / 2 for bar in bars],
        shares,
        0.9 * (bars[0].last - bars[0].first + 1),
        color=colour(0),
    )
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.xaxis.set_major_locator(MaxNLocator(8, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
    axes.set(xlabel=unit, ylabel="of games")
    axes.grid(axis="y")
    return drawn("How long a game takes", canvas)


def _course(settled: Mapping[float, Estimate]) -> Chart:
    canvas, axes = new_canvas(2.7)
    stages, smooth = [0, *settled, 1], [step / 50 for step in range(51)]
    ends = [(0.0, 0.0), *(share.interval() for share in settled.values()), (1.0, 1.0)]
    axes.plot(smooth, list(map(text.even_race, smooth)), color=_GREY, ls="--", label="An even race")
    axes.fill_between(
        stages,
        [low for low, _ in ends],
        [high for _, high in ends],
        color=colour(0),
        alpha=0.2,
        lw=0,
    )
    shares = [0, *(share.value for share in settled.values()), 1]
    axes.plot(stages, shares, "o-", color=colour(0), ms=4, label="This game", clip_on=False)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1))
    axes.set(xlim=(0, 1), ylim=(0, 1), xlabel="of the game played", ylabel="settled")
    axes.legend(loc="upper left", fontsize=9)
    axes.grid()
    return drawn("How soon the result is settled", canvas)
