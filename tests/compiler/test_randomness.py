from collections import Counter

from rulekit.compiler import randomness


def chi_square(counts, cells):
    expected = sum(counts.values()) / cells
    return sum((count - expected) ** 2 / expected for count in counts.values())


def test_the_mixer_is_splitmix64():
    assert randomness.mix(0) == 0xE220A8397B1DCDAF
    assert randomness.mix(randomness.GOLDEN) == 0x6E789E6AA1B965F4


def test_pairs_of_picks_are_even():
    stream, pairs = randomness.streams(1)[0], Counter()
    for _ in range(36_000):
        first, stream = randomness.pick(stream, 6)
        second, stream = randomness.pick(stream, 6)
        pairs[first, second] += 1
    assert len(pairs) == 36
    assert chi_square(pairs, 36) < 67  # one run in a thousand is above, with 35 degrees of freedom


def test_neighbouring_seeds_and_the_two_streams_are_unrelated():
    def first_picks(seed):
        return [randomness.pick(stream, 6)[0] for stream in randomness.streams(seed)]

    picks = [first_picks(seed) for seed in range(36_000)]
    neighbours = Counter((a[0], b[0]) for a, b in zip(picks[::2], picks[1::2], strict=True))
    assert chi_square(neighbours, 36) < 67
    assert chi_square(Counter(map(tuple, picks)), 36) < 67


def test_runs_with_neighbouring_seeds_share_no_game():
    assert not {*randomness.game_seeds(1, 0, 1000)} & {*randomness.game_seeds(2, 0, 1000)}
    assert [*randomness.game_seeds(7, 3, 2)] == [randomness.game_seed(7, n) for n in (3, 4)]


def test_negative_and_huge_seeds_are_seeds_of_their_own():
    assert len({randomness.streams(seed) for seed in (5, -5, 5 + 2**64, 5 + 2**128)}) == 4
