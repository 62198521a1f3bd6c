rulekit: 1
variant_of: orchard-run.yaml
name: Tuned orchard
about: The nearest setting to turns of 15.2 to 16.8, with the seats trader,trader.
requires: [turn-limit]

options:
  goal: 3
  turn_limit: 30
