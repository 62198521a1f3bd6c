"""Rewrites of the integer program, between lowering and the back ends."""
