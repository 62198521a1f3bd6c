"""Reads what a ruleset declares: settings, pieces, zones, vars and the names of its rules."""
