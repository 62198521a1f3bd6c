"""What `simulate` and `compare` share: their flags, a run in the terminal, and its printing."""
