"""Small games in which a secret could get out."""

ACCUSE = """
    pieces:
      cards: {list: [knife, rope, pipe, wrench], start: deck}
    zones:
      deck: {holds: cards, seen_by: nobody}
      hand: {holds: cards, per: player, seen_by: owner}
      envelope: {holds: cards, seen_by: nobody}
    actions:
      accuse:
        choose: guess in subsets(cards, 2)
        do: |
          if all(c in envelope for c in guess): win me
    rules:
      setup: |
        shuffle deck
        move top(deck, 2) to envelope
        for p in players: move deck.top to p.hand
      play: |
        for p in players: p must accuse
"""

GATHER = """
    pieces:
      cards: {each: {rank: 1..5}, start: deck}
    zones:
      deck: {holds: cards, seen_by: nobody}
      hand: {holds: cards, per: player, seen_by: owner}
      row: {holds: cards, line: 5, seen_by: nobody}
    actions:
      fold:
        do: |
          %s
    rules:
      setup: |
        shuffle deck
        for p in players: move deck.top to p.hand
      play: players[0] must fold
"""

SNAP = """
    pieces:
      cards: {each: {rank: 1..2}, copies: 2, start: deck}
    zones:
      deck: {holds: cards, seen_by: nobody}
      hand: {holds: cards, per: player, seen_by: owner}
    actions:
      snap: {when: me.hand.top.rank == 1}
      rest: {}
    rules:
      setup: |
        shuffle deck
        for p in players: move deck.top to p.hand
      play: |
        players race to snap
        players[0] must rest
"""
"""For three players, so that somebody can always snap."""

HINT = """
    pieces:
      cards: {each: {rank: 1..4}, start: deck}
    zones:
      deck: {holds: cards, seen_by: nobody}
      hand: {holds: cards, per: player, seen_by: others}
    vars:
      told: {per: cards, start: false}
    actions:
      hint:
        choose: [friend in me.others, rank in 1..4]
        when: any(c.rank == rank for c in friend.hand)
        do: |
          %s
    strategies:
      careful: {hint: 1 if me.hand.top.told else 0}
    rules:
      setup: |
        shuffle deck
        for p in players: move deck.top to p.hand
      play: |
        for p in players: p must hint
"""

SPIES = """
    pieces:
      roles: {each: {side: [rebel, spy]}, copies: {rebel: 2, spy: 2}, start: stack}
    zones:
      stack: {holds: roles, seen_by: nobody}
      role: {holds: roles, per: player, seen_by: owner}
    vars:
      wounds: {per: player, start: 0}
    define:
      spies: p in players where p.role.top.side == spy
    actions:
      wait: {}
      kill: {choose: victim in players, do: victim.wounds += 1}
    rules:
      setup: |
        shuffle stack
        for p in players: move stack.top to p.role
        %s
      play: |
        %s
        players must wait
"""
"""For four players."""
SAFE_LOOK, SAFE_NIGHT = "for p in spies: show p.role to spies secretly", "spies must kill secretly"
