"""One module for each command. Its function `command` is what the command line calls."""
