"""Writes one random program twice, as rules and as plain Python, to check one by the other.

Both back ends share their lowering, so comparing them can't find a fault in it.
"""

import re
from textwrap import indent

LIMIT = 2**31 - 1
EDGES = (0, 1, 2, 3, 4, 7, 255, 46340, 46341, 2**30, LIMIT - 1, LIMIT)

# Each form as the rules have it, and as Python does. `N1` is a number, `F1` a flag, `L1` a list of
# numbers, `C1` a list of cards and `P1` a pile. One with an `x` may use the item X; with a `c`, Y.
FORMS = {
    "N": [
        ("a", "S.a"),
        ("b", "S.b"),
        ("count(P1)", "len(P1)"),
        ("(N1 + N2)", "fit(N1 + N2)"),
        ("(N1 - N2)", "fit(N1 - N2)"),
        ("(N1 * N2)", "fit(N1 * N2)"),
        ("(N1 / N2)", "(N1 // N2)"),
        ("(N1 % N2)", "(N1 % N2)"),
        ("(N1 / -3)", "(N1 // -3)"),
        ("(N1 % 5)", "(N1 % 5)"),
        ("(N1 % -4)", "(N1 % -4)"),
        ("(-N1)", "(-N1)"),
        ("abs(N1)", "abs(N1)"),
        ("min(N1, N2)", "min(N1, N2)"),
        ("max(N1, N2)", "max(N1, N2)"),
        ("(N1 if F1 else N2)", "(N1 if F1 else N2)"),
        ("count(L1)", "len(L1)"),
        ("sum(Nx % 100 for X in L1)", "sum(Nx % 100 for X in L1)"),
        ("count(Fx for X in L1)", "sum(Fx for X in L1)"),
        ("(0 + max(L1))", "max(L1)"),
        ("(0 + first(L1))", "L1[0]"),
        ("(0 + last(L1))", "L1[-1]"),
        ("(0 + L1[N1 % 3])", "L1[N1 % 3]"),
        ("P1.top.rank", "P1[-1]"),
        ("P1.bottom.rank", "P1[0]"),
        ("sum(Y.rank for Y in C1)", "sum(C1)"),
    ],
    "F": [
        ("(a < b)", "(S.a < S.b)"),
        ("P1.empty", "(not P1)"),
        ("(N1 < N2)", "(N1 < N2)"),
        ("(N1 >= N2)", "(N1 >= N2)"),
        ("(N1 == N2)", "(N1 == N2)"),
        ("(N1 != N2)", "(N1 != N2)"),
        ("(F1 and F2)", "(F1 and F2)"),
        ("(F1 or F2)", "(F1 or F2)"),
        ("(not F1)", "(not F1)"),
        ("(N1 in L1)", "(N1 in L1)"),
        ("any(Fx for X in L1)", "any([Fx for X in L1])"),
        ("all(Fx for X in L1)", "all([Fx for X in L1])"),
    ],
    "L": [
        ("(1..3)", "[1, 2, 3]"),
        ("[4, -1, 4, 0]", "[4, -1, 4, 0]"),
        ("((N1 % 3)..(N2 % 5))", "[*range(N1 % 3, N2 % 5 + 1)]"),
        ("[N1, N2, N3]", "[N1, N2, N3]"),
        ("sorted(L1)", "sorted(L1)"),
        ("reversed(L1)", "L1[::-1]"),
        ("distinct(L1)", "[*dict.fromkeys(L1)]"),
        ("(L1 + L2)", "(L1 + L2)"),
        ("(X in L1 where Fx)", "[X for X in L1 if Fx]"),
        ("sorted(Nx for X in L1)", "sorted(L1, key=lambda X: Nx)"),
        ("best(Nx for X in L1)", "best(L1, lambda X: Nx)"),
        ("leading(Fx for X in L1)", "leading(L1, lambda X: Fx)"),
    ],
    "C": [
        ("P1", "[*P1]"),
        ("reversed(C1)", "C1[::-1]"),
        ("(Y in C1 where Y.rank % 2 == N1 % 2)", "kept(C1, N1 % 2)"),
        ("sorted(-Y.rank for Y in C1)", "sorted(C1, reverse=True)"),
    ],
    "P": [("left", "S.left"), ("right", "S.right")],
}
EFFECTS = [
    ("a = N1", "S.a = N1"),
    ("b += N1", "S.b = fit(S.b + N1)"),
    (
        "trail = (trail * 31 + N1 % 1000) % 1000003",
        "S.trail = (S.trail * 31 + N1 % 1000) % 1000003",
    ),
    ("if not P1.empty: move P1.top to P2", "if P1: S.move([P1[-1]], P2)"),
    ("if not P1.empty: move P1.bottom to P2", "if P1: S.move([P1[0]], P2)"),
    ("if not P1.empty: move P1.top to under(P2)", "if P1: S.move([P1[-1]], P2, under=True)"),
    ("move C1 to P1", "S.move(C1, P1)"),
    ("swap cards[N1 % 6] with cards[a % 6]", "S.swap(N1 % 6 + 1, S.a % 6 + 1)"),
    ("players[0] must pick(N1 % 4)", "S.b = S.picked(N1 % 4)"),
    ("players[0] must pick(2)", "S.b = S.picked(2)"),
]
RULES = """\
rulekit: 1
name: Twin
players: 1
pieces:
  cards: {each: {rank: 1..6}, start: left}
zones:
  left: {holds: cards}
  right: {holds: cards}
vars: {a: 3, b: -2, trail: 0}
actions:
  pick(most):
    choose: n in 0..3 where n <= most
    do: b = n + most
rules:
  play: |
    for start in [3, -7, 0, 46341]:
      a = start
"""


class Table:
    """The state of the Python twin. It always picks the highest number that it may."""

    def __init__(self):
        self.a, self.b, self.trail, self.left, self.right = 3, -2, 0, [1, 2, 3, 4, 5, 6], []

    def _pile_of(self, card):
        return self.left if card in self.left else self.right

    def move(self, cards, pile, under=False):
        for card in cards:
            self._pile_of(card).remove(card)
            pile.insert(0 if under else len(pile), card)

    def swap(self, one, other):
        for pile in (self.left, self.right):
            pile[:] = [{one: other, other: one}.get(card, card) for card in pile]

    def picked(self, most):
        return 2 * most


def _fit(number):
    if abs(number) > LIMIT:
        raise OverflowError
    return number


def _best(items, score):
    return [item for item in items if score(item) == max(map(score, items))]


def _leading(items, test):
    return items[: [*map(test, items), False].index(False)]


def run_python(source):
    """The table at the end, or None after a fault."""
    table = Table()
    names = {"S": table, "fit": _fit, "best": _best, "leading": _leading}
    names["kept"] = lambda cards, rest: [card for card in cards if card % 2 == rest]
    try:
        exec(source, names)
    except (ArithmeticError, IndexError, ValueError):
        return None
    return table


class Twins:
    def __init__(self, luck):
        self._luck, self._count = luck, 0

    def program(self):
        rules, python = self._block((), 2, False, 5)
        head = "for start in [3, -7, 0, 46341]:\n  S.a = start\n"
        return RULES + indent(rules, " " * 6), head + indent(python, "  ")

    def _name(self, sort):
        self._count += 1
        return f"{sort.lower()}_{self._count}"

    def _value(self, sort, names, depth):
        luck, own = self._luck, [name for name in names if name[0] == sort.lower()]
        if own and luck.random() < 0.45:
            return (luck.choice(own),) * 2
        if sort == "N" and luck.random() < 0.25:
            return (str(luck.choice(EDGES if luck.random() < 0.25 else EDGES[:6])),) * 2
        forms = [form for form in FORMS[sort] if depth > 0 or not re.search("[NFLC][1x]", form[0])]
        return self._filled(luck.choice(forms), names, depth - 1)

    def _filled(self, form, names, depth):
        item = self._name("N")
        parts = {"X": (item,) * 2, "Y": (self._name("Y"),) * 2}
        for hole in dict.fromkeys(re.findall(r"\b[NFLCP][1-3x]\b", form[0])):
            parts[hole] = self._value(hole[0], (*names, *[item] * (hole[1] == "x")), depth)
        return tuple(
            re.sub(r"\b([NFLCP][1-3x]|X|Y)\b", lambda found, at=at: parts[found[0]][at], text)
            for at, text in enumerate(form)
        )

    def _block(self, names, depth, in_loop, most=3):
        written = []
        for _ in range(self._luck.randint(1, most)):
            both, names = self._statement(names, depth, in_loop)
            written.append(both)
        return tuple("\n".join(texts) + "\n" for texts in zip(*written, strict=True))

    def _statement(self, names, depth, in_loop):
        luck, sort = self._luck, self._luck.choice("NNFL")
        changeable = [name for name in names if name.endswith("v")]
        kinds = ["effect"] * 4 + ["let"] * 2 + ["if", "for", "while"] * (depth > 0)
        kinds += ["jump"] * in_loop + ["set"] * 2 * bool(changeable)

        def headed(head, inner, in_loop):
            body = self._block(inner, depth - 1, in_loop)
            return [f"{a}\n{indent(b, '  ').rstrip()}" for a, b in zip(head, body, strict=True)]

        match luck.choice(kinds):
            case "let":
                name = self._name(sort) + "v"
                form = f"let {name} = {sort}1", f"{name} = {sort}1"
                return self._filled(form, names, 2), (*names, name)
            case "set":
                name = luck.choice(changeable)
                return self._filled((f"{name} = {name[0].upper()}1",) * 2, names, 1), names
            case "if":
                yes = headed(self._filled(("if F1:",) * 2, names, 2), names, in_loop)
                no = headed(("else:",) * 2, names, in_loop)
                return [f"{a}\n{b}" for a, b in zip(yes, no, strict=True)], names
            case "for":
                name = self._name("N")
                head = self._filled((f"for {name} in L1:",) * 2, names, 2)
                return headed(head, (*names, name), True), names
            case "while":
                name = self._name("N")
                loop = f"{name} = 0\nwhile {name} < 3 and F1:\n  {name} += 1"
                head = self._filled((f"let {loop}", loop), names, 1)
                return headed(head, (*names, name), True), names
            case "jump":
                form = ("if F1: " + luck.choice(["break", "continue"]),) * 2
            case _:
                form = luck.choice([*EFFECTS, *EFFECTS[2:3] * 4])
        return self._filled(form, names, 2), names
