import rulekit
from rulekit.analysis import simulate

RULES = """
rulekit: 1
name: Passing
players: 1
actions: {pass: {}, step: {}}
rules:
  play: |
    take turns as p:
      p must pass
      p must step
      if turns == 3: win p
"""


def test_a_game_with_its_own_pass_has_the_same_figures_under_a_searching_bot():
    game = rulekit.loads(RULES)
    searched, plain = (
        simulate(game, 6, seats=seats, seed=1, backend="python").to_dict()
        for seats in ("mcts:iterations=2", "random")
    )
    assert (searched["games"], searched["turns"]["mean"]) == (6, 3)
    for figure in ("turns", "decisions", "actions"):
        assert searched[figure] == plain[figure]
