"""Which player counts and options are tried. Each needs its own code, so they are a chosen few."""

from collections.abc import Collection
from random import Random

from rulekit.engine.game import Game
from rulekit.language.model.box import Option
from rulekit.testing.faults import Setting

_ALL_VALUES = 5
"""Of an option with more values than this, the lowest, the highest and one more are tried."""
_MIXES = 4


def settings_of(game: Game, keep: Collection[str] = (), seed: int = 0) -> list[Setting]:
    """Every player count, each option changed alone, and some mixes; the plainest come first.

    `keep` names what stays as the game has it: `players`, or options. So does an option that was
    set when the game was loaded.
    """
    luck, own = Random(seed), Setting.of(game)
    counts = [game.players] if "players" in keep else list(game.player_range)
    free = {
        name: values
        for name, option in game.box.options.items()
        if name not in keep and option.value == option.default and (values := _others(option, luck))
    }
    settings = [Setting(players, own.options) for players in counts]
    settings += [
        Setting(luck.choice(counts), (*own.options, (name, value)))
        for name, values in free.items()
        for value in values
    ]
    for _ in range(_MIXES if len(free) > 1 else 0):
        names = sorted(luck.sample(list(free), luck.randint(2, len(free))))
        mix = ((name, luck.choice(free[name])) for name in names)
        settings.append(Setting(luck.choice(counts), (*own.options, *mix)))
    return list(dict.fromkeys(settings))


def _others(option: Option, luck: Random) -> list[int | bool | str]:
    """Without `one_of`, only a flag has other values that are known to make sense."""
    values = option.one_of or ((True, False) if isinstance(option.default, bool) else ())
    if len(values) > _ALL_VALUES and isinstance(option.default, int):
        values = (min(values), luck.choice(values), max(values))
    return [value for value in dict.fromkeys(values) if value != option.default]


def game_at(game: Game, setting: Setting) -> Game:
    """It is compiled once for each game."""
    if setting == Setting.of(game):
        return game
    return game.made_once(
        setting, lambda: game.with_settings(setting.players, dict(setting.options))
    )
