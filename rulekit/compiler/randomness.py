"""The one source of luck: a 128-bit multiplicative generator, the same on every back end.

To pick one of n, the stream is advanced and its value scaled to n. No outcome is favoured by
more than n in 2**126.
"""

from collections.abc import Iterator

MULTIPLIER = 0xDA942042E4DD58B5
MASK = 2**128 - 1
GOLDEN = 0x9E3779B97F4A7C15
MIXERS = (0xBF58476D1CE4E5B9, 0x94D049BB133111EB)
_WORD = 2**64 - 1


def mix(value: int) -> int:
    """SplitMix64: neighbouring numbers give unrelated ones."""
    value = (value + GOLDEN) & _WORD
    value = (value ^ value >> 30) * MIXERS[0] & _WORD
    value = (value ^ value >> 27) * MIXERS[1] & _WORD
    return value ^ value >> 31


def _folded(seed: int) -> int:
    size = abs(seed)
    word = size & _WORD
    while size := size >> 64:
        word = mix(word) ^ size & _WORD
    return mix(word) if seed < 0 else word


def run_base(seed: int) -> int:
    return mix(_folded(seed))


def game_seed(seed: int, number: int) -> int:
    """The seed of one game in a run."""
    return mix(run_base(seed) + number & _WORD)


def game_seeds(seed: int, first: int, count: int) -> Iterator[int]:
    base = run_base(seed) + first
    return map(mix, range(base, base + count))


def streams(seed: int) -> tuple[int, int]:
    """The stream of the game's chance, and that of the seats."""
    a = mix(seed if 0 <= seed <= _WORD else _folded(seed))
    b = mix(a)
    return a << 64 | b | 1, b << 64 | a ^ GOLDEN | 1


def pick(stream: int, count: int) -> tuple[int, int]:
    """One of `count`, and the stream after it."""
    stream = stream * MULTIPLIER & MASK
    return stream * count >> 128, stream
