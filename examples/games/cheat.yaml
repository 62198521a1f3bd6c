# This file stands for the bundled game, rulesets/cheat.yaml, so that variants can name this path.
rulekit: 1
variant_of: cheat
