"""Games in play: states, matches, views, events and saves."""
