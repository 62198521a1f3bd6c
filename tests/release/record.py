"""`python -m tests.release.record` adds to what is kept for ever. It never takes away."""

import json
from random import Random

import rulekit
from rulekit.catalogue import Catalogue
from tests.release import move_texts, surface
from tests.release.meaning import SAVES, standing

LONGEST = 60


def save_in_mid_play(game, name):
    """Beside the save go its position, some later moves, and where they and their luck lead."""
    whole, luck = game.start(seed=1), Random(1)
    while not whole.over and whole.decisions < LONGEST:
        seat = luck.choice(whole.to_move)
        whole.play(seat, luck.choice(whole.legal(seat)))
    half = whole.decisions // 2
    match = whole.rewound(half)
    match.save(SAVES / f"{name}.json")
    later = [f"{seat} {move}" for seat, move in whole.history[half:]]
    meaning = {"opens to": standing(match), "moves": later, "lead to": standing(whole)}
    (SAVES / f"{name}.meaning.json").write_text(json.dumps(meaning, indent=1) + "\n", "utf-8")


def main():
    SAVES.mkdir(exist_ok=True)
    sources = {game.name: game.name for game in Catalogue().games()}
    for name, source in (sources | {"tolls": SAVES.with_name("tolls.yaml")}).items():
        if not (SAVES / f"{name}.json").exists():
            game = rulekit.load(source)
            players = min(game.players + 1, game.player_range[-1])
            save_in_mid_play(rulekit.load(source, players=players), name)
            print(f"Saved {name}.")
    if not (SAVES / "from-a-position.json").exists():
        position = "{moves: [drop d1, drop d2]}"
        save_in_mid_play(rulekit.load("connect-four", position=position), "from-a-position")
    before = surface.recorded()
    facts = before | surface.current() | set(move_texts.of_new_actions(before))
    surface.RECORD.write_text("".join(f"{fact}\n" for fact in sorted(facts)), "utf-8")
    print(f"Added {len(facts) - len(before)} lines to the surface.")


if __name__ == "__main__":
    main()
