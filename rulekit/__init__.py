"""A tabletop rules engine: games are YAML, run by one generic engine."""
