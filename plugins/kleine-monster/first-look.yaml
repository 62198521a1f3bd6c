rulekit: 1
variant_of: kleine-monster
name: First look
about: Before the first roll, everyone gets one look at their own nine cards. Remember them!

actions:
  look_at_cards:
    doc: Look at your nine cards, once, when you are ready.
    do: show me.layout.pieces to me

before:
  play: |
    for p in players:
      p must look_at_cards

scenarios:
  nobody rolls until everyone has looked:
    players: 3
    moves: [{0: look_at_cards}, {1: look_at_cards}]
    refused: [{0: look_at_cards}]
    then: turns == 0 and players[2] in to_move
  then the cards are hidden again, and the game begins:
    rolls: [red]
    moves: [look_at_cards, look_at_cards]
    then: turns == 1 and not any(sees(p, card) for p in players for card in cards)

look:
  labels: {look_at_cards: look at my cards}
  tell: {look_at_cards: '{me} takes a good look.'}
