"""Tools for the people who write rules: checking, rulebooks and starting files."""
