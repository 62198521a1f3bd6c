# A format-1 ruleset with the keys that no save beside it has. Never edit it.
rulekit: 1
name: River Towns
players: 2
max_decisions: 50
private: [fare]
absent: [flood]

dice:
  sky: {faces: [sun, rain]}

pieces:
  crates: {each: {weight: 1..4}, start: barge}

zones:
  towns:
    map: [york, leeds, {name: hull, port: true}, ely]
    links:
      - {between: [york, leeds], toll: 1}
      - {between: [leeds, hull], toll: 1}
      - {between: [york, hull], toll: 5}
      - {from: hull, to: ely, toll: 0, direction: downriver}
  roads: {edges: towns}
  ferry:
    map: [bank, isle]
    links: [bank -> isle]
  yard: {holds: crates, grid: 3x3, without: [a1..b1, c3]}
  quay: {holds: crates, ring: 4}
  barge: {holds: crates, seen_by: nobody}
  hold: {holds: crates, per: player, seen_by: owner}

vars:
  town: {per: player, one_of: towns}
  paid: {per: player, start: 0}

define:
  fare(p, goal): distance(p.town, goal, toll)

actions:
  travel:
    during: day
    choose: goal in towns where goal != me.town and fare(me, goal) != none
    do: |
      me.paid += fare(me, goal)
      me.town = goal
      if roll(sky) == flood: me.paid += 100
  stow:
    during: day
    when: not barge.empty
    do: move barge.top to me.hold
  retire: {during: day, do: win me.next}

rules:
  setup: |
    shuffle barge
    for p in players: p.town = towns[york]
  play: |
    take turns as p: p must day

scenarios:
  a way is the cheapest, and a river runs one way:
    moves: [travel ely, travel leeds]
    refused: [travel hull]
    then:
      - players[0].paid == 2 and players[1].paid == 1
      - step(towns[hull], downriver) == towns[ely] and towns[hull].port
      - distance(ferry[isle], ferry[bank]) == none and count(yard) == 6

look:
  pieces: {crates: {as: token}}
  zones:
    yard: {size: medium, tap: slot, rim: {north: 0, south: 1}}
    quay: {as: spikes, folded: left}
  vars: {paid: {as: text}}
  actions:
    travel: {as: button, several: 2, into: hold}
    retire: {as: risky}
  board: {sides: 2, around: '2,2', places: {paid: '0,0'}}
