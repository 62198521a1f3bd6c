rulekit: 1
variant_of: kleine-monster
name: Twins
about: Collecting two monsters of one colour wins at once.

after:
  check_win(p): |
    if most_alike(card.colour for card in p.collected) >= 2:
      win p
