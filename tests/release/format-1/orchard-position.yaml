# A position of orchard-run.yaml. Never edit it.
players: 3
options: {goal: 7}
seed: 5
given: players[2].coins = 3
rolls: [2, 1, 2]
moves: [pick, pick]
