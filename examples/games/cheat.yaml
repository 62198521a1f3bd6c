# Cheat is a bundled game now: see rulesets/cheat.yaml. This file keeps its old path working.
rulekit: 1
variant_of: cheat
