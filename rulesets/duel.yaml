rulekit: 1
name: Duel
about: >
  Two wizards draw from one deck, and have more mana each turn. Summon creatures, cast spells, and bring your rival's life to 0.
  A creature can attack from its next turn on, or at once if it is swift. Guards must be attacked first.
players: 2

options:
  first_life: {default: 20, one_of: 5..40, doc: The life that each wizard begins with.}

pieces:
  cards:
    from: duel.csv
    defaults: {power: 0, health: 0}
    start: deck
    effects:
      while in: field
      candle_sprite: {fell: draw(me)}
      slinger: {played: me may zap(1)}
      herb_wife: {played: me.life += 3}
      powder_imp: {fell: 'drain(me.next, 2)'}
      apprentice: {'add to price(card, p)': -1 if p == me and card.type == spell else 0}
      carrion_crow: {after fell: me.life += 1}
      pack_leader: {add to might(c): 2 if c != this and c.owner == me and beast in c.tags else 0}
      ink_scribe: {played: draw(me)}
      storm_caller: {after play(p): 'if p == me and card.type == spell: drain(me.next, 2)'}
      bramble_troll: {add to might(c): this.wounds if c == this else 0}
      leech_bat: {after attack: 'if attacker == this: me.life += 3'}
      banner_knight:
        add to might(c): 1 if c != this and c.owner == me else 0
        add to toughness(c): 1 if c != this and c.owner == me else 0
      mimic: {played: me may copy}
      grave_digger: {played: me may dig_up}
      dawn_priest: {after dawn(p): 'for c in army(me) where p == me: c.wounds = 0'}
      ember_bird: {fell: move this to me.hand}
      ash_dragon: {played: 'for c in army(me.next): c.wounds += 2'}
      spark: {played: me may zap(2)}
      second_wind: {played: me may rouse}
      gust: {played: me may blow_away}
      mend: {played: me.life += 5}
      study: {played: 'repeat 2: draw(me)'}
      pickpocket:
        played: |
          if not me.next.hand.empty: me.next must discard
          draw(me)
      lightning: {played: me may zap(5)}
      hailstorm: {played: 'for c in army(me.next): c.wounds += 2'}
      soul_drain:
        played: |
          me.life += 2
          drain(me.next, 4)
      earthquake: {played: 'for c in army(me) + army(me.next): c.wounds += 5'}
      beguile: {played: me may charm}
      mirror_ward:
        before drain(p, n): |
          if p == me and n > 0:
            move this to graveyard
            return
      thorn_hedge: {after attack(p): 'if p != me: attacker.wounds += 1'}
      deep_well: {add to income(p): 1 if p == me else 0}
      war_drum: {add to might(c): 1 if c.owner == me else 0}
      cold_fog: {add to might(c): -1 if c.owner != me else 0}
      seeing_stone: {after dawn(p): 'if p == me: draw(me)'}

zones:
  deck: {holds: cards, seen_by: nobody}
  hand: {holds: cards, per: player, seen_by: owner}
  field: {holds: cards, per: player, doc: Your creatures and relics.}
  graveyard: {holds: cards}

vars:
  life: {per: player, start: first_life}
  mana: {per: player, start: 0}
  wounds: {per: cards, start: 0, doc: A creature falls when it has as many as its health.}
  ready: {per: cards, start: false, doc: The creature can still attack this turn.}

define:
  income(p): min(8, (turns + 1) / 2)
  price(card, p): card.cost
  might(c): c.power
  toughness(c): c.health
  blow(c): max(0, might(c))
  army(p): c in p.field where c.type == creature
  is_guarded(p): any(guard in c.tags for c in p.field)

actions:
  play:
    doc: Play a card.
    during: act
    choose: card in me.hand where price(card, me) <= me.mana else "that takes {price(card, me)} mana"
    do: |
      move card to (graveyard if card.type == spell else me.field)
      me.mana -= max(0, price(card, me))
      card.ready = swift in card.tags
      played(card, me)
  attack:
    doc: Attack your rival.
    during: act
    choose: attacker in me.field where attacker.ready else "that one can't attack now"
    when: not is_guarded(me.next) else "a guard is in the way"
    do: |
      attacker.ready = false
      drain(me.next, blow(attacker))
  fight:
    doc: Attack a creature, which hits back.
    during: act
    choose:
      - attacker in me.field where attacker.ready else "that one can't attack now"
      - foe in army(me.next) where guard in foe.tags or not is_guarded(me.next) else "a guard is in the way"
    do: |
      let counter = blow(foe)
      attacker.ready = false
      foe.wounds += blow(attacker)
      attacker.wounds += counter
  zap(damage): {doc: Pick a creature to hit., choose: foe in army(me.next), do: foe.wounds += damage}
  rouse: {doc: Pick a creature to attack again., choose: c in army(me) where not c.ready, do: c.ready = true}
  blow_away: {doc: Pick a creature to send back., choose: foe in army(me.next), do: 'remove(foe, me.next.hand)'}
  charm:
    doc: Pick a creature to win over.
    choose: foe in army(me.next)
    do: move foe to me.field
  copy:
    doc: Copy the last spell.
    choose: card in graveyard where card == last(c in graveyard where c.type == spell)
    do: played(card, me)
  dig_up: {doc: Take a fallen creature., choose: card in graveyard where card.type == creature, do: move card to me.hand}
  discard: {doc: Discard a card., choose: card in me.hand, do: move card to graveyard}

rules:
  setup: |
    # Two more cards make up for going second.
    shuffle deck
    move top(deck, 2) to players[0].hand
    move top(deck, 4) to players[1].hand
  play: |
    take turns as p:
      dawn(p)
      while p may act: bury()
      for c in p.field: c.ready = false
  dawn(p): |
    p.mana = income(p)
    for c in army(p): c.ready = true
    draw(p)
  draw(p): |
    # Who can't draw loses 3 life.
    if deck.empty: drain(p, 3)
    else: move deck.top to p.hand
  drain(p, n): |
    p.life -= n
    if p.life <= 0: win p.next
  bury: |
    # Creatures fall one at a time, those of the player in turn first. One that falls may take others with it.
    while true:
      let c = first(x in army(active_player) + army(active_player.next) where x.wounds >= toughness(x))
      if c == none: return
      let p = c.owner
      remove(c, graveyard)
      fell(c, p)
  remove(c, pile): |
    c.wounds = 0
    c.ready = false
    move c to pile

invariants:
  both wizards live until the end: over or all(p.life > 0 for p in players)
  mana is never overspent: all(p.mana >= 0 for p in players)
  no spell stays on the field: not any(c.type == spell for p in players for c in p.field)
  only cards on the field are wounded or ready: all(c.wounds == 0 and not c.ready for c in graveyard + deck)

metrics:
  life left: max(p.life for p in players)

strategies:
  bold:
    doc: Plays its dearest card, fights where it wins, and otherwise goes for the rival.
    play: -1 if card.name in [earthquake, hailstorm, spark, lightning, gust, beguile] and army(me.next).empty else 20 + card.cost
    attack: 5
    fight: >
      10 + foe.cost if blow(attacker) >= toughness(foe) - foe.wounds and blow(foe) < toughness(attacker) - attacker.wounds
      else 1 if guard in foe.tags and blow(attacker) > 1 else -1
    zap: foe.cost + (10 if damage >= toughness(foe) - foe.wounds else 0)
    rouse: 1 + blow(c)
    blow_away: foe.cost
    charm: foe.cost
    copy: 1
    dig_up: card.cost
    discard: -card.cost

scenarios:
  a creature waits a turn, unless it is swift:
    given: &armed |
      move cards to deck
      move (c in cards where c.name in [grey_wolf, hill_boar, apprentice, lightning, mimic, soul_drain]) to players[0].hand
    start: &rich |
      take turns as p:
        p.mana = 9
        while p may act: bury()
    moves: [play grey_wolf, play hill_boar, attack hill_boar]
    refused: [{move: attack grey_wolf, because: can't attack now}]
    then: players[1].life == 17
  a guard must be fought first, and hits back:
    given: *armed
    start: |
      move (c in cards where c.name in [gate_warden, marsh_rat]) to players[1].field
      players[0].mana = 3
      take turns as p:
        while p may act: bury()
    moves: [play hill_boar]
    refused: [{move: attack hill_boar, because: guard}, {move: fight hill_boar marsh_rat, because: guard}]
  an apprentice makes spells cheaper, and nothing else:
    given: *armed
    start: *rich
    moves: [play apprentice, play soul_drain, play grey_wolf]
    then: players[0].mana == 2 and players[1].life == 16
  a mimic copies the last spell:
    given: *armed
    start: *rich
    moves: [play soul_drain, play mimic, copy soul_drain]
    then: players[1].life == 12 and players[0].life == 24
  lasting effects add up:
    given: |
      move (c in cards where c.name in [grey_wolf, pack_leader, banner_knight, war_drum]) to players[0].field
      move (c in cards where c.name == cold_fog) to players[1].field
    start: return
    then: any(c.name == grey_wolf and might(c) == 6 and toughness(c) == 3 for c in cards)
  when a banner knight falls, a wounded friend falls too, and each sets off its triggers:
    given: |
      move cards to deck
      move (c in cards where c.name in [powder_imp, banner_knight, carrion_crow]) to players[1].field
      move (c in cards where c.name == lightning) to players[0].hand
      for c in cards where c.name == powder_imp: c.wounds = 1
    start: *rich
    moves: [play lightning, zap banner_knight]
    then: count(players[1].field) == 1 and players[1].life == 22 and players[0].life == 18
  a mirror ward takes one blow:
    given: move (c in cards where c.name == mirror_ward) to players[1].field
    start: 'repeat 2: drain(players[1], 4)'
    then: players[1].life == 16 and graveyard.top.name == mirror_ward
  a wizard with no life has lost:
    start: drain(players[0], 20)
    then: players[1] in winners and count(winners) == 1

look:
  colours: {table: '#23304a', cards: '#43307a', creature: '#3c6e3f', spell: '#a8402f', relic: '#8a6a12'}
  icons: {marsh_rat: 🐀, spark_moth: 🦋, mud_turtle: 🐢, candle_sprite: 🕯, grey_wolf: 🐺, gate_warden: 💂, slinger: 🎯, herb_wife: 🌿,
          powder_imp: 💣, apprentice: 🧙, carrion_crow: 🐦, hill_boar: 🐗, pack_leader: 🐕, ink_scribe: 🖋, storm_caller: 🌩,
          bramble_troll: 👹, leech_bat: 🦇, iron_sentry: 🛡, banner_knight: 🚩, mimic: 🎭, grave_digger: ⛏, cave_bear: 🐻,
          sky_lancer: 🦅, dawn_priest: 🌅, ember_bird: 🔥, oak_giant: 🌳, ash_dragon: 🐉, spark: ✨, second_wind: 🏃, gust: 💨,
          mend: 💚, study: 📖, pickpocket: 🧤, lightning: ⚡, hailstorm: 🌨, soul_drain: 💀, earthquake: 🌋, beguile: 💘,
          mirror_ward: 🔷, thorn_hedge: 🌵, deep_well: ⛲, war_drum: 🥁, cold_fog: 🌫, seeing_stone: 🔮}
  tell:
    play: '{me} plays {card}.'
    attack: '{me} attacks with {attacker}.'
    fight: '{me} sends {attacker} against {foe}.'
    zap: '{me} deals {damage} damage to {foe}.'
    rouse: '{me} rouses {c}.'
    blow_away: '{me} blows {foe} away.'
    charm: '{me} wins over {foe}.'
    copy: '{me} copies {card}.'
    dig_up: '{me} digs up {card}.'
  pieces: {cards: {face: [cost, power, health, name], back: cover}}
  zones: {hand: {sorted: [cost]}, field: {as: row}, deck: {as: count}, graveyard: {as: stack, size: small}}
  actions: {play: {prompt: Play a card.}}
  score: {of: life}
  ending: {won: A wizard has fallen.}
  art:
    cover:
      - {path: M50 6 L74 72 H26 Z, fill: '#7a5fd0'}
      - {ellipse: 50 76 42 11, fill: '#5a43a8'}
      - {use: star, fill: gold, at: 39 40 0.22}
