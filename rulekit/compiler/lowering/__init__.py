"""Turns checked rules into the integer program."""
