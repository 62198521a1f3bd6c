rulekit: 1
variant_of: leduc-poker
about: The two cards of a rank are alike, as suits decide nothing.

remove: [pieces.cards.each.suit]

pieces:
  cards: {copies: 2}

look:
  labels: {cards: "{rank}"}
