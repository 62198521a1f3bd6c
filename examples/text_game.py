"""Play any game against random movers: python examples/text_game.py GAME [SEED]"""

import random
import sys

import rulekit

game = rulekit.load(sys.argv[1] if sys.argv[1:] else "tic-tac-toe")
match = game.start(seed=int(sys.argv[2]) if sys.argv[2:] else None)
luck, me, told = random.Random(match.seed), 0, 0
while True:
    for event in match.events(me, since=told):
        # A sentence never names what a look showed, so that a story can't spoil a memory game.
        shown = event["pieces"] if event["kind"] == "look" else []
        print(event["text"], *(each["piece"].get("label", "?") for each in shown))
        told += 1
    if match.over:
        break
    seat = luck.choice(match.to_move)
    if seat != me:
        match.play(seat, luck.choice(match.legal(seat)))
        continue
    print("You may:", " | ".join(map(str, match.legal(me))))
    try:
        match.play(me, input("> "))
    except rulekit.IllegalMove as refusal:
        print("No:", refusal.reason)
    except (EOFError, KeyboardInterrupt):
        break
