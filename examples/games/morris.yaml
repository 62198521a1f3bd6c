# This file stands for the bundled game, rulesets/nine-mens-morris.yaml, so that variants can name this path.
rulekit: 1
variant_of: nine-mens-morris
