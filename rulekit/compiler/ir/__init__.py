"""The integer program that both back ends run, and the passes over it."""
