"""Puts checked conditions and expressions into English.

A term is said as it is written, and is never worked out. So its words can tell no secret.
"""
