"""Players that are programs. None of them can reach what its seat does not know."""
