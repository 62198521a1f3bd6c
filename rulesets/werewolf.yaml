rulekit: 1
name: Werewolf
about: >
  Some of the villagers are wolves, and only the wolves know who. Each night they take a victim,
  and each day the village talks it over and banishes a suspect.
players: 5-12

options:
  pack: {default: 0, one_of: 0..2, doc: "Wolves to add to the usual one for every four players."}

pieces:
  cards:
    rows:
      - {name: wolf, part: wolf, copies: pack_size, text: "Each night, choose a victim. By day, don't be found out."}
      - {name: seer, part: seer, text: "Each night, look at another player's card."}
      - {name: healer, part: healer, text: "Each night, keep one player safe."}
      - {name: villager, part: villager, copies: count(players) - pack_size - 2, text: "Find the wolves, and vote to banish them."}
    start: deck

zones:
  deck: {holds: cards, seen_by: nobody}
  role:
    doc: Wolves know each other, the seer keeps what they have seen, and who is out shows their card.
    holds: cards
    per: player
    seen_by: viewer == owner or owner.out or over or viewer.has_seen[owner] or (viewer in wolves and owner in wolves)

vars:
  prey: {per: player, one_of: players, seen_by: owner, doc: Whom this wolf goes for tonight.}
  patient: {per: player, one_of: players, seen_by: owner, doc: Whom the healer watched over last.}
  has_seen: {per: [player, player], start: false, seen_by: owner, doc: Whose card the seer has seen.}
  votes: {per: player, start: 0, doc: Votes against this player on the last day.}

define:
  pack_size: count(players) / 4 + pack
  living: p in players where not p.out
  is(p, wanted): p.role.top.part == wanted
  bites(p): count(wolf.prey == p for wolf in players)

teams:
  wolves: p in players where is(p, wolf)
  village: p in players where not is(p, wolf)

roles:
  seers: p in players where is(p, seer)
  healers: p in players where is(p, healer)
  villagers: p in players where is(p, villager)

actions:
  bite:
    doc: Choose tonight's victim. If the wolves disagree, the most bites decide, and then the lot.
    during: night
    seen_by: wolves
    when: is(me, wolf) else "you are no wolf"
    choose: victim in living where not is(victim, wolf) else "wolves spare each other"
    do: me.prey = victim
  scry:
    doc: Look at one player's card.
    during: night
    seen_by: nobody
    when: is(me, seer) else "you are not the seer"
    choose: suspect in living where suspect != me and not me.has_seen[suspect] else "you know that card"
    do: me.has_seen[suspect] = true
  heal:
    doc: Watch over a player, who is safe tonight. It can't be the same one two nights running.
    during: night
    seen_by: nobody
    when: is(me, healer) else "you are not the healer"
    choose: friend in living where friend != me.patient else "you watched over {friend} last night"
    do: me.patient = friend
  accuse:
    doc: Talk it over, then vote for a player to banish. A tie is settled by lot.
    choose: suspect in living where suspect != me else "you can't accuse yourself"
    do: suspect.votes += 1

rules:
  setup: |
    shuffle deck
    for p in players: move deck.top to p.role
  play: |
    while true:
      nightfall()
      daybreak()
  nightfall: |
    say "Night falls."
    players must night
    let victim = random(best(bites(p) for p in living))
    for p in players: p.prey = none
    if any(p.patient == victim for p in living):
      say "Morning comes, and nobody is missing."
    else:
      say "Morning comes, and the wolves have taken {victim}."
      put_out(victim)
  daybreak: |
    for p in players: p.votes = 0
    players must accuse
    let accused = random(best(p.votes for p in living))
    say "The village banishes {accused}."
    put_out(accused)
  put_out(p): |
    # The village wins when no wolf is left, and the wolves when they are half of the living.
    eliminate p
    say "{p} held {p.role.top}."
    let left = count(q in wolves for q in living)
    if left == 0: win village
    if 2 * left >= count(living): win wolves

invariants:
  everyone has one card: all(count(p.role) == 1 for p in players)
  wolves know each other: all(sees(p, q.role.top) for p in wolves for q in wolves)
  a plain villager knows no more of the living than anyone does: >
    over or all(all(sees(anyone, q.role.top) for anyone in players)
    for p in villagers for q in living where q != p and sees(p, q.role.top))

metrics:
  survivors: count(living)

strategies:
  wary:
    doc: Accuses a known wolf, or else whoever drew the most votes. As a wolf, it spares the pack.
    accuse: suspect.votes if not known(suspect.role.top)
      else 99 if is(suspect, wolf) and not is(me, wolf) else -1
    heal: friend == me
    bite: -victim.votes

scenarios:
  the wolf takes a victim:
    given: &wolf_seer_healer |
      for p in players: move p.role to deck
      for p in players: move deck.top to p.role
      swap players[0].role.top with first(c in cards where c.part == wolf)
      swap players[1].role.top with first(c in cards where c.part == seer)
      swap players[2].role.top with first(c in cards where c.part == healer)
    moves: [bite D, scry A, heal C, pass, pass]
    then: ["players[3].out", "sees(players[1], players[0].role.top)", "not sees(players[4], players[0].role.top)"]
  the healer saves the victim, but not twice running:
    given: *wolf_seer_healer
    start: "repeat 2: nightfall()"
    moves: [bite D, scry A, heal D, pass, pass]
    refused: [{move: heal D, seat: 2, because: last night}, {move: bite E, seat: 3, because: no wolf}]
    then: count(living) == 5
  the village wins together, its dead too:
    given: *wolf_seer_healer
    moves: [bite D, scry A, heal C, pass, pass, accuse B, accuse A, accuse A, accuse A]
    then: count(winners) == 4 and players[3] in winners
  the wolf wins when one villager is left:
    given: *wolf_seer_healer
    moves: [bite B, scry D, heal C, pass, pass, accuse C, accuse D, accuse C, accuse C, bite D, pass, pass]
    then: over and first(winners) == players[0] and count(winners) == 1

look:
  ending: {won: The hunt is over.}
  labels:
    wolves: the wolves
    village: the village
    seers: the seer
    healers: the healer
    villagers: plain villagers
    patient: guards
    scry: look at
    is: "{p} plays the part of {wanted}"
  colours: {wolf: '#6b2737', seer: '#5b4b9a', healer: '#1f7a5a', villager: '#a5682a', cards: '#26304f'}
  tell:
    bite: "{me} goes for {victim}."
    scry: "{me} looks at the card of {suspect}."
    heal: "{me} watches over {friend}."
    accuse: "{me} accuses {suspect}."
  pieces: {cards: {back: moon}}
  zones: {deck: {as: hidden}}
  vars: {has_seen: {as: hidden}, prey: {as: hidden}}
  actions:
    heal: {prompt: Choose a player to keep safe tonight.}
  art:
    moon: [{path: M62 14 A38 38 0 1 0 86 66 A31 31 0 0 1 62 14 Z, fill: '#f2d675'}]
    wolf:
      - {path: M16 8 L38 30 H62 L84 8 L86 54 L62 76 L50 94 L38 76 L14 54 Z}
      - {path: M28 46 L44 52 L32 58 Z M72 46 L56 52 L68 58 Z, fill: '#f2d675'}
      - {circle: 50 82 6, fill: black}
    seer:
      - {path: M6 50 Q50 6 94 50 Q50 94 6 50 Z}
      - {circle: 50 50 17, fill: white}
      - {circle: 50 50 9, fill: black}
    healer: [{path: M50 88 C4 56 8 18 31 18 Q44 18 50 33 Q56 18 69 18 C92 18 96 56 50 88 Z}]
    villager:
      - {path: M8 48 L50 12 L92 48 H80 V88 H20 V48 Z}
      - {rect: 42 58 16 30, fill: white}
    cover: [{use: moon, at: 34 -6 0.7}, {use: wolf, at: 0 24 0.76, fill: wolf}]
