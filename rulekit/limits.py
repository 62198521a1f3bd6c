"""How large a game may be. docs/limits.md explains each, and says which a real game can reach."""

# Of one YAML file. What an alias stands for counts each time that it is used.
FILE_BYTES = 1_000_000
FILE_VALUES = 50_000
FILE_NESTING = 32
FILE_ALIASES = 1_000
VARIANTS = 64
ERRORS_SHOWN = 100

# Of what is in the box.
PLAYERS = 24
PIECES = 10_000
PLACES = 20_000
STATE_CELLS = 250_000

# Of the rules.
RULE_WORDS = 30_000
EXPRESSION_DEPTH = 60
CALL_DEPTH = 30
LOOP_DEPTH = 18
CHECKED_TERMS = 50_000
INSTRUCTIONS = 60_000
QUESTIONS = 500
MOVE_IDS = 2**31 - 1

# In play.
COLLECTION = 100_000
SUBSET = 64
CHOSEN_NUMBER = 9_999
LEGAL_MOVES = 20_000
STEPS = 5_000_000
DEFAULT_MAX_DECISIONS = 10_000
SAVE_BYTES = 50_000_000
