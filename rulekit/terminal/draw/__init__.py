"""Turns views and events into lines of coloured text. Nothing here sees a match."""
