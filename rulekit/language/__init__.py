"""The rules language: from a merged ruleset to checked, typed rules."""
