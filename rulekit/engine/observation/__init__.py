"""All that a seat may learn.

An `Observer` answers for one seat at one position: its view, choices, refusals, tensor, text and
samples. A `Story` answers for what has happened. Both name a piece only through a `Sight`.
No order, count or gap in an answer depends on what the seat doesn't know.
"""
