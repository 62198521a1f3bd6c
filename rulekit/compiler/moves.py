"""Every move that a game could ever have, each with a stable number and a text.

A move's number is its action's first number plus the keys of its choices, in mixed radix.
A key says only what the chooser can tell: a hidden piece has a position, and no more.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from math import comb, prod

from rulekit import limits
from rulekit.diagnostics import Diagnostic
from rulekit.errors import RulesetError
from rulekit.identities import frozen_node
from rulekit.language.model.box import Box, may_be_hidden
from rulekit.language.model.homonyms import told_apart
from rulekit.language.model.terms import Action, Rules
from rulekit.language.model.types import Sort, Type

PASS = 0
DONE = "done"
_MOST_KEYS = 100_000
_MOST_SUBSETS = limits.MOVE_IDS // 4
"""A larger subset has no number, and is a fault if it ever comes up."""


@frozen_node
class Spelling:
    """A different word for each key of a choice."""

    words: tuple[str, ...]
    short: tuple[str, ...]
    """Nearly always the same words. Several keys may share one of these, and a save may have it."""


def _spelt(short: Sequence[str], longer: Sequence[str] = ()) -> Spelling:
    return Spelling(told_apart(short, longer), tuple(short))


@frozen_node
class Keys:
    """The keys of one choice, numbered from 0."""

    spelling: Spelling
    repeats: bool
    """Several items of a collection may have the same key."""

    @property
    def words(self) -> tuple[str, ...]:
        return self.spelling.words

    @property
    def size(self) -> int:
        return len(self.words)

    @cached_property
    def _by_word(self) -> dict[str, int]:
        numbered = [*enumerate(self.spelling.short), *enumerate(self.words)]
        return {word.casefold(): key for key, word in numbered} | {
            word: key for key, word in numbered
        }

    def word(self, key: int) -> str:
        return self.words[key]

    def short_word(self, key: int) -> str:
        return self.spelling.short[key]

    def find(self, word: str) -> int | None:
        return self._by_word.get(word, self._by_word.get(word.casefold()))


@frozen_node
class ValueKeys(Keys):
    """One key for each value."""

    values: tuple[int, ...]


@frozen_node
class SlotKeys(Keys):
    """A slot's index, in whichever instance of its zone the choice is from."""


@frozen_node
class PieceKeys(Keys):
    """For each place, the first key of its faces and of its positions; a slot has one key."""

    seen: tuple[int, ...]
    unseen: tuple[int, ...]
    face_keys: tuple[int, ...]
    positional: frozenset[int]


@frozen_node
class SubsetKeys(Keys):
    """The rank of the items' sorted keys, padded at the front with 0 for an absent item.

    Its `words` are those of the items.
    """

    items: Keys
    most: int

    @property
    def size(self) -> int:
        return comb(self.items.size + self.most, self.most)

    def item_keys(self, key: int) -> list[int]:
        found = []
        for at in range(self.most, 0, -1):
            ranks = range(self.items.size + 1)
            padded = bisect_right(ranks, key, key=lambda n: comb(n + at - 1, at)) - 1
            key -= comb(padded + at - 1, at)
            found += [padded - 1] * bool(padded)
        return found[::-1]

    def word(self, key: int) -> str:
        return ",".join(self.words[item] for item in self.item_keys(key)) or "none"

    def short_word(self, key: int) -> str:
        return ",".join(map(self.items.short_word, self.item_keys(key))) or "none"

    def find(self, word: str) -> int | None:
        parts = [] if word == "none" else filter(None, word.split(","))
        found = [Keys.find(self, part) for part in parts]
        keys = sorted(key for key in found if key is not None)
        if len(keys) < len(found) or len(keys) > self.most:
            return None
        numbered = enumerate(keys, self.most - len(keys) + 1)
        return sum(comb(key + at, at) for at, key in numbered)


@frozen_node
class PickKeys(SubsetKeys):
    """One step of a choice of `several`: an item to add, or with 0 that there are no more."""

    def word(self, key: int) -> str:
        return self.words[key - 1] if key else DONE

    def short_word(self, key: int) -> str:
        return self.word(key)

    def find(self, word: str) -> int | None:
        key = Keys.find(self, word)
        return 0 if word == DONE else None if key is None else key + 1


@frozen_node
class ActionMoves:
    action: Action
    index: int
    first: int
    keys: tuple[Keys, ...]

    @cached_property
    def size(self) -> int:
        return prod(keys.size for keys in self.keys)

    @cached_property
    def strides(self) -> tuple[int, ...]:
        return tuple(prod(k.size for k in self.keys[at + 1 :]) for at in range(len(self.keys)))

    @cached_property
    def has_shared_texts(self) -> bool:
        """Whether a short text may stand for several moves. A game may have its own `pass`."""
        spellings = (keys.spelling for keys in self.keys)
        return self.action.name == "pass" or any(s.words != s.short for s in spellings)

    def short_text(self, move: int) -> str:
        pairs = zip(self.keys, self.digits(move), strict=True)
        return " ".join([self.action.name, *(keys.short_word(key) for keys, key in pairs)])

    def digits(self, move: int) -> list[int]:
        pairs = zip(self.keys, self.strides, strict=True)
        return [(move - self.first) // stride % keys.size for keys, stride in pairs]


class MoveSpace:
    """The first of `actions` is the `pass` that `may` adds."""

    def __init__(self, rules: Rules) -> None:
        passing = Action("pass", "Do nothing this time.", 0.0, (), rules.span)
        self.actions = [ActionMoves(passing, 0, PASS, ())]
        self.size = 1
        for action in rules.actions.values():
            keys_of = _pick_keys if action.is_picked else _keys
            keys = tuple(keys_of(kind, rules.box) for _, kind in action.choices)
            self.actions.append(ActionMoves(action, len(self.actions), self.size, keys))
            self.size += self.actions[-1].size
            if self.size > limits.MOVE_IDS:
                message = f"`{action.name}` has too many possible moves to number them"
                hint = "split it into actions that each choose less, or choose from `several`"
                raise RulesetError([Diagnostic(action.span, message, hint)])
        self.named = {moves.action.name: moves for moves in self.actions[1:]}
        self._firsts = [moves.first for moves in self.actions]

    def action_of(self, move: int) -> ActionMoves:
        return self.actions[bisect_right(self._firsts, move) - 1]


def _keys(source: Type, box: Box) -> Keys:
    kind, repeats = source.element, not source.distinct
    if kind.sort is Sort.MANY:
        items = _keys(kind, box)
        sizes = range(kind.capacity + 1)
        most = max(size for size in sizes if comb(items.size + size, size) <= _MOST_SUBSETS)
        return SubsetKeys(_as_items(items), items.repeats, items, most)
    if kind.sort is Sort.PIECE:
        return _piece_keys(source, box)
    zones = [box.zones[zone] for zone in kind.zones]
    if kind.sort is Sort.SLOT and len(zones) == 1 and not kind.optional:
        if zones[0].instances == 1:
            return ValueKeys(_spelt(zones[0].slot_names), repeats, tuple(zones[0].places))
        if source.together:
            return SlotKeys(_spelt(zones[0].slot_names), repeats)
    values: Sequence[int] = kind.members or range(kind.lo, kind.hi + 1)
    if zones:
        values = [p for z in zones for p in z.places[:: z.size if kind.sort is Sort.BOARD else 1]]
    if kind.sort is Sort.NUMBER and len(values) > _MOST_KEYS:
        lo = kind.lo if kind.lo > -limits.CHOSEN_NUMBER else min(kind.hi, 0) - limits.CHOSEN_NUMBER
        values = range(lo, min(kind.hi, max(lo, 0) + limits.CHOSEN_NUMBER) + 1)
    values = (*values, *[kind.none] * kind.optional)
    return ValueKeys(_spelt([box.word(kind, value) for value in values]), repeats, values)


def _pick_keys(source: Type, box: Box) -> Keys:
    items = _keys(source.element, box)
    return PickKeys(_spelt(_as_items(items, DONE).words), items.repeats, items, 1)


def _as_items(keys: Keys, no_item: str = "none") -> Spelling:
    """In a subset, a comma parts the items and `none` stands for no item at all."""
    unfit = {no_item, *(word for word in keys.words if "," in word)}
    without_commas = [word.replace(",", ";") for word in keys.words]
    return Spelling(told_apart(keys.words, without_commas, unfit), keys.spelling.short)


def _face_words(names: Sequence[str], kinds: Sequence[str]) -> list[str]:
    uses = Counter(names)
    pairs = zip(names, kinds, strict=True)
    return [name if uses[name] == 1 else f"{kind}-{name}" for name, kind in pairs]


def _piece_keys(source: Type, box: Box) -> Keys:
    kind = source.element
    zones = box.zones_of(kind)
    pieces = [piece for index in sorted(kind.members) for piece in box.kinds[index].pieces]
    faces = [number for number, face in enumerate(box.faces) if face.kind in kind.members]
    kinds = [box.kinds[box.faces[face].kind].name for face in faces]
    short_names = _face_words([box.faces[face].short_name for face in faces], kinds)
    names = _face_words([box.faces[face].name for face in faces], kinds)
    are_alike = len({box.first_face[piece] for piece in pieces}) < len(pieces)
    are_dice = any(box.kinds[index].sides for index in kind.members)
    if not (are_alike or are_dice or any(may_be_hidden(zone, kind.mine) for zone in zones)):
        return ValueKeys(_spelt(short_names, names), not source.distinct, tuple(pieces))
    words: list[str] = []
    longer: dict[int, str] = {}
    seen, unseen, positional = [0] * len(box.places), [0] * len(box.places), set[int]()
    for zone in zones:
        is_only = len(zones) == 1 and (zone.instances == 1 or source.together > bool(zone.stack))
        for first in zone.places[:: 1 if zone.stack else zone.size]:
            if is_only and words and not zone.stack:
                for at in range(zone.size):
                    seen[first + at], unseen[first + at] = (
                        seen[zone.first + at],
                        unseen[zone.first + at],
                    )
                continue
            prefix = "" if is_only else box.zone_name(box.places[first]) + "-"
            if zone.stack:
                prefix += zone.slot_names[box.places[first].index] + "-"
            start, own = len(words), () if zone.stack else zone.slot_names
            words += [prefix + name for name in own or short_names]
            if not own:
                longer |= {key: prefix + name for key, name in enumerate(names, start)}
            for at in range(len(own) or 1):
                seen[first + at] = unseen[first + at] = start + at
            if own:
                positional.update(range(start, len(words)))
            elif may_be_hidden(zone, kind.mine):
                unseen[first] = len(words)
                words += [f"{prefix}#{n + 1}" for n in range(box.capacity(zone))]
                positional.update(range(unseen[first], len(words)))
    order = {face: key for key, face in enumerate(faces)}
    face_keys = tuple(order.get(face, 0) for face in range(len(box.faces)))
    repeats = not source.distinct or (are_alike and any(zone.is_heaped for zone in zones))
    spelling = _spelt(words, [longer.get(key, word) for key, word in enumerate(words)])
    return PieceKeys(
        spelling, repeats, tuple(seen), tuple(unseen), face_keys, frozenset(positional)
    )
