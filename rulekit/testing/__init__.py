"""Checks that a ruleset works: its scenarios, and properties of random games."""
