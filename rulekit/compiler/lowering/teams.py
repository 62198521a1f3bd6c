"""At the end of a game: who is in each team and each role, and who wins with whom."""

from rulekit.compiler.ir import values
from rulekit.compiler.lowering.frame import Frame


def settle_teams(frame: Frame) -> None:
    """A winner takes their team along, unless they have won as a part of another whole team."""
    out, layout, rules = frame.out, frame.layout, frame.unit.rules
    for number, players in enumerate((*rules.teams.values(), *rules.roles.values())):
        out.span = players.span
        out.store(layout.groups[number], frame.mask(players))
    if not rules.teams:
        return
    everyone, winners = frame.box.everyone, layout.winners[0]
    alone = out.local(winners, 0, everyone)
    with out.each(values.span(0, len(rules.teams))) as at:
        team = out.hold(layout.groups[at])
        with out.if_((team & winners).eq(team)):
            out.set(alone, alone & (team ^ everyone))
    with (
        out.each(values.span(0, len(rules.teams))) as team_at,
        out.if_((layout.groups[team_at] & alone).ne(0)),
    ):
        out.store(winners, winners | layout.groups[team_at])
