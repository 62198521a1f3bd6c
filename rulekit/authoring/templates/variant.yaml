# yaml-language-server: $$schema=$schema
#
# A house rule. It says only what is different, and the game's own file stays as it is.
# `rulekit check` finds mistakes in this file, and `rulekit play` plays it.
rulekit: 1
$heading
about: Say here, in a sentence, what is different.

# `before` and `after` add lines to one of the game's rules or actions.
before:
  rules.play: |
    say "We play with a house rule."
$ideas
