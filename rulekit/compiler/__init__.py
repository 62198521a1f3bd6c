"""From checked rules to a small integer program, and the back ends that run it."""
