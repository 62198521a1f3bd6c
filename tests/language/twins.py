"""Writes a random program twice: as rules, and as the Python that it should mean.

Each part is a pair of texts. A card is its rank, a pile is a list, and a player is a seat.
"""

from random import Random
from textwrap import indent

RULESET = """\
rulekit: 1
name: Twin
players: 3
pieces:
  cards: {each: {rank: 1..6}, start: deck}
zones:
  deck: {}
  heap: {}
vars:
  a: 3
  b: -2
  small: {one_of: -3..4, start: 1}
  score: {per: player, start: [0, 5, 2]}
  trace: 0
define:
  gap(x, y): abs(x - y)
actions:
  wait: {}
  pick(low): {choose: n in low..low + 2, do: b = n}
metrics: {trace: trace}
strategies: {highest: {pick: n}}
rules:
  note(n): trace = (trace * 31 + n % 1009) % 1000003
"""
MODEL = """\
from itertools import combinations, takewhile
a, b, small, score, trace, deck, heap = 3, -2, 1, [0, 5, 2], 0, [1, 2, 3, 4, 5, 6], []
def note(n):
    global trace
    trace = (trace * 31 + n % 1009) % 1000003
def fit(n):
    if abs(n) >= 2**31:
        raise OverflowError
    return n
def move(cards, to, under=False):
    for card in list(cards):
        (deck if card in deck else heap).remove(card)
        to.insert(0 if under else len(to), card)
def ties(pick, items, key):
    return [item for item in items if key(item) == pick(map(key, items))]
"""
_NUMBERS = [
    ("(N + M)", "fit(N + M)"),
    ("(N - M)", "fit(N - M)"),
    ("(N * M)", "fit(N * M)"),
    ("(N / K)", "(N // K)"),
    ("(N % K)", "(N % K)"),
    ("(N / (M if M != 0 else 1))", "(N // (M or 1))"),
    ("(N % small if small != 0 else 0)", "(N % small if small != 0 else 0)"),
    ("(-N)", "(-N)"),
    ("abs(N)", "abs(N)"),
    ("gap(N, M)", "abs(N - M)"),
    ("min(N, M)", "min(N, M)"),
    ("max(N, M, K)", "max(N, M, K)"),
    ("(N if F else M)", "(N if F else M)"),
    ("count(L)", "len(L)"),
    ("sum(L)", "fit(sum(L))"),
    ("sum(E for X in L where T)", "fit(sum(E for X in L if T))"),
    ("count(T for X in L)", "sum(T for X in L)"),
    ("(first(L) if any(L) else N)", "(L[0] if L else N)"),
    ("(last(L) if any(L) else N)", "(L[-1] if L else N)"),
    ("(max(L) if not L.empty else N)", "(max(L) if L else N)"),
    ("min(L + [N])", "min(L + [N])"),
    ("(index(N, L) if N in L else -1)", "(L.index(N) if N in L else -1)"),
    ("[N, M, K][M % 3]", "[N, M, K][M % 3]"),
    ("players[N % 3].score", "score[N % 3]"),
    ("index(players[N % 3].previous)", "((N - 1) % 3)"),
    ("count(P)", "len(P)"),
    ("(P.top.rank if any(P) else 0)", "(P[-1] if P else 0)"),
    ("sum(X.rank * index(X, P) for X in P)", "sum(X * P.index(X) for X in P)"),
    ("count(sum(X) > N for X in subsets(L, 2))", "sum(sum(X) > N for X in combinations(L, 2))"),
]
_FLAGS = [
    *((f"(N {sign} M)",) * 2 for sign in ("==", "!=", "<", "<=", ">", ">=")),
    ("(F and G)", "(F and G)"),
    ("(F or G)", "(F or G)"),
    ("(not F)", "(not F)"),
    ("(F == G)", "(F == G)"),
    ("(N in L)", "(N in L)"),
    ("any(T for X in L)", "any(T for X in L)"),
    ("all(T for X in L)", "all(T for X in L)"),
    ("(first(L) == N)", "(L[:1] == [N])"),
    ("(cards[N % 6] in P)", "(N % 6 + 1 in P)"),
]
_LISTS = [
    ("[N, M]", "[N, M]"),
    ("[N, K, M]", "[N, K, M]"),
    ("(N % 4..M % 6)", "[*range(N % 4, M % 6 + 1)]"),
    ("(small..K)", "[*range(small, K + 1)]"),
    ("(L + J)", "(L + J)"),
    ("(L if F else J)", "(L if F else J)"),
    ("(X in L where T)", "[X for X in L if T]"),
    ("sorted(L)", "sorted(L)"),
    ("sorted(E for X in L)", "sorted(L, key=lambda X: E)"),
    ("reversed(L)", "L[::-1]"),
    ("distinct(L)", "[*dict.fromkeys(L)]"),
    ("distinct(X.rank / 2 for X in P)", "[*dict.fromkeys(X // 2 for X in P)]"),
    ("leading(T for X in L)", "[*takewhile(lambda X: T, L)]"),
    ("best(E for X in L)", "ties(max, L, lambda X: E)"),
    ("worst(E for X in L)", "ties(min, L, lambda X: E)"),
]
_LINES = [
    *[("note(N)", "note(N)")] * 3,
    ("for X in L: note(X)", "for X in L: note(X)"),
    ("a = N % 50", "a = N % 50"),
    ("b -= N % 9", "b -= N % 9"),
    ("small = N % 8 - 3", "small = N % 8 - 3"),
    ("players[N % 3].score += M % 7", "score[N % 3] += M % 7"),
    ("players[0] must wait", "pass"),
    ("players must wait", "pass"),
    ("players[1] must pick(N % 5)", "b = N % 5 + 2"),
    ("if any(P): move P.bottom to Q", "move(P[:1], Q)"),
    ("if any(P): move P.top to under(Q)", "move(P[-1:], Q, under=1)"),
    ("move (X in P where X.rank > N) to Q", "move([X for X in P if X > N], Q)"),
    ("move top(P, count(P) / 2) to Q", "move(P[len(P) - len(P) // 2 :], Q)"),
]
_BLOCKS = [
    ("if F:\nB", "if F:\nB"),
    ("if F:\nB\nelif G:\nC\nelse:\n  note(N)", "if F:\nB\nelif G:\nC\nelse:\n  note(N)"),
    ("for X in L:\nD", "for X in list(L):\nD"),
    ("for X in L where T:\nD", "for X in [X for X in L if T]:\nD"),
    ("for X in L:\n  if T: continue\nD", "for X in list(L):\n  if T: continue\nD"),
    ("repeat N % 3:\nB\n  if F: break", "for _ in range(N % 3):\nB\n  if F: break"),
    (
        "for X in P:\nB\n  note(X.rank)\n  move X to Q",
        "for X in list(P):\nB\n  note(X)\n  move([X], Q)",
    ),
]


def twins(seed):
    rules, python = _Writer(Random(seed)).block(2, ["a", "b", "small"], [], 6)
    ending = "\nnote(a)\nnote(b)\nnote(small)"
    return f"{RULESET}  play: |\n{indent(rules + ending, '    ')}\n", MODEL + python + ending


class _Writer:
    def __init__(self, luck):
        self.luck, self.names = luck, 0

    def fresh(self, letter):
        self.names += 1
        return f"{letter}{self.names}"

    def block(self, depth, numbers, lists, length):
        lines = []
        for _ in range(length):
            draw, lets = self.luck.random(), [name for name in numbers + lists if name[0] in "nl"]
            if draw < 0.2:
                name = self.fresh(self.luck.choice("nnl"))
                value = "N" if name[0] == "n" else "L"
                form = f"let {name} = {value}", f"{name} = {value}"
                lines.append(self.fill(form, 2, numbers, lists))
                (numbers, lists) = (
                    ([*numbers, name], lists) if value == "N" else (numbers, [*lists, name])
                )
            elif draw < 0.35 and lets:
                name = self.luck.choice(lets)
                form = f"{name} = N % 99" if name[0] == "n" else f"{name} = L"
                lines.append(self.fill((form, form), 2, numbers, lists))
            else:
                form = self.luck.choice(_BLOCKS if depth and draw > 0.65 else _LINES)
                lines.append(self.fill(form, 2, numbers, lists, depth))
        return tuple("\n".join(side) for side in zip(*lines, strict=True))

    def value(self, forms, depth, numbers, lists):
        luck = self.luck
        if forms is _NUMBERS and (depth <= 0 or luck.random() < 0.25):
            return (luck.choice([*numbers, *numbers[-2:], "0", "1", "4", "(-3)"]),) * 2
        if forms is _LISTS and lists and luck.random() < 0.4:
            return (luck.choice(lists),) * 2
        return self.fill(luck.choice(forms[:4] if depth <= 0 else forms), depth - 1, numbers, lists)

    def fill(self, form, depth, numbers, lists, nesting=0):
        """Each capital letter of a form is a hole, with the same filling wherever it stands."""
        item, parts = self.fresh("x"), {}
        for hole in sorted({c for c in form[0] if c.isupper()}):
            known = [*numbers, item] if hole in "ETD" else numbers
            if hole in "BCD":
                parts[hole] = [indent(t, "  ") for t in self.block(nesting - 1, known, lists, 3)]
            elif hole in "KPQX":
                words = {"K": ["2", "3", "(-2)"], "X": [item]}.get(hole, ["deck", "heap"])
                parts[hole] = (self.luck.choice(words),) * 2
            else:
                forms = _NUMBERS if hole in "NME" else _LISTS if hole in "LJ" else _FLAGS
                parts[hole] = self.value(forms, depth, known, lists)
        return tuple(
            "".join(parts[c][side] if c in parts else c for c in text)
            for side, text in enumerate(form)
        )
