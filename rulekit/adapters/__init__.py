"""Games in the forms that PettingZoo and OpenSpiel take. Both need the extra `rl`."""
