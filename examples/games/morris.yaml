# This game is bundled now: see rulesets/nine-mens-morris.yaml. This file keeps its old path working.
rulekit: 1
variant_of: nine-mens-morris
