"""How large a game may be. Each is far above any real game; docs/limits.md explains them."""

PLAYERS = 24
PIECES = 10_000
PLACES = 20_000
COLLECTION = 100_000
STATE_CELLS = 250_000
EXPRESSION_DEPTH = 60
CHECKED_TERMS = 150_000
QUESTIONS = 2_000
MOVE_IDS = 2**31 - 1
LEGAL_MOVES = 20_000
STEPS = 5_000_000
DEFAULT_MAX_DECISIONS = 10_000

# Of one YAML file. What an alias stands for counts each time that it is used.
FILE_BYTES = 1_000_000
FILE_VALUES = 50_000
FILE_NESTING = 32
FILE_ALIASES = 1_000
VARIANTS = 64
ERRORS_SHOWN = 100
