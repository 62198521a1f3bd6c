"""Plays many games, in this process, in others or on a cluster."""
