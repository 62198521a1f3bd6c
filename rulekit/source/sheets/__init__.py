"""Reads the spreadsheet that `from` names, and puts its rows into the ruleset in its place."""
