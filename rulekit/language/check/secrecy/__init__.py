"""Follows what is read from hidden pieces to the places where it is told: information flow.

`survey` collects what holds of the whole game, `reads` says which hidden piece a value depends on,
and `leaks` goes through the statements in order and warns where such a value reaches the table.
"""
