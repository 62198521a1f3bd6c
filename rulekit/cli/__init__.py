"""The `rulekit` command."""

from rulekit.compiler.collector import lasting_objects

with lasting_objects():
    from rulekit.cli.app import main

__all__ = ["main"]
