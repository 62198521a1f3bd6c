"""Tells apart things whose words would be the same."""

from collections import Counter
from collections.abc import Collection, Sequence


def told_apart(
    short: Sequence[str], longer: Sequence[str] = (), unfit: Collection[str] = ()
) -> tuple[str, ...]:
    """A different word for each thing. A `short` word stays, unless it is shared or `unfit`.

    The others get their `longer` words, with a number if even those are taken: `x~1`, `x~2`.
    No new word is one of the short ones, so a short word never comes to mean something else.
    """
    longer, uses = longer or short, Counter(short)
    changed = [at for at, word in enumerate(short) if uses[word] > 1 or word in unfit]
    words, taken, numbers = list(short), {*short, *unfit}, Counter[str]()
    wanted = Counter(longer[at] for at in changed)
    for at in changed:
        word = stem = longer[at]
        while word in taken or wanted[word] > (word == stem):
            numbers[stem] += 1
            word = f"{stem}~{numbers[stem]}"
        words[at] = word
        taken.add(word)
    return tuple(words)
