"""Settings for all tests."""

import gc

# The tests keep many loaded games, and the collector would spend a seventh of the time on them.
gc.set_threshold(100_000, 10, 10)
