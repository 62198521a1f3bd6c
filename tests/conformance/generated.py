"""Writes small rulesets at random that use most of the language, sensibly or not."""

import re
from dataclasses import dataclass, replace

EDGES = (0, 1, 2, 3, 5, 7, 100, 46340, 46341, 65536, 1073741824, 2147483646, 2147483647)

BOX = """\
rulekit: 1
name: Generated
players: {players}
max_decisions: 30
max_turns: 20
enums:
  suits: [sun, moon, star]
dice:
  die: {{faces: [1, 2, 2, 5]}}
  bones: {{faces: 1..3, copies: 2, start: cup}}
pieces:
  cards: {{each: {{suit: suits, rank: 1..3}}, copies: {copies}, start: deck}}
zones:
  deck: {{holds: cards, seen_by: {deck}}}
  heap: {{holds: cards}}
  hand: {{holds: cards, per: player, seen_by: {hand}}}
  board: {{holds: cards, {shape}, seen_by: {board}}}
  cup: {{holds: bones, seen_by: {cup}}}
vars:
  a: {a}
  b: {b}
  small: {{one_of: -2..6, start: 0}}
  flag: false
  trump: {{one_of: suits}}
  kept: {{one_of: cards}}
  score: {{per: player, start: 0}}
  mark: {{per: board, one_of: players}}
  tally: {{per: [player, suits], start: 0}}
"""


@dataclass(frozen=True)
class Scope:
    """The names at hand, each with its sort, and what may be written here."""

    names: tuple[tuple[str, str], ...] = ()
    has_luck: bool = True
    in_loop: bool = False
    in_action: bool = False
    questions: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()

    def plus(self, name, sort):
        return replace(self, names=(*self.names, (name, sort)))


# A capital word in braces stands for an expression of that sort. `{SORT:x}` may use the item `x`,
# which `{x=SORTS}` takes from a collection.
FORMS = {
    "NUMBER": (
        *("a", "b", "small", "turns", "count(deck)", "count(players)"),
        *("({NUMBER} + {NUMBER})", "({NUMBER} - {NUMBER})", "({NUMBER} * {NUMBER})"),
        *("({NUMBER} / {NUMBER})", "({NUMBER} % {NUMBER})", "({NUMBER} / 3)", "({NUMBER} % -4)"),
        *("(-{NUMBER})", "abs({NUMBER})", "min({NUMBER}, {NUMBER})", "max({NUMBER}, {NUMBER})"),
        *("({NUMBER} if {FLAG} else {NUMBER})", "{PLAYER}.score", "{PLAYER}.tally[{SUIT}]"),
        *("count({CARDS})", "count({SLOTS})", "{CARD}.rank", "index({SLOT})", "index({PLAYER})"),
        *("sum({NUMBER:x} for {x=CARDS})", "sum({NUMBERS})", "count({FLAG:x} for {x=SLOTS})"),
        *("max({NUMBER:x} for {x=PLAYERS})", "first({NUMBERS})", "{NUMBERS}[{NUMBER} % 3]"),
        *("in_a_row({SLOT}, mark)", "sum(d.face for d in cup)", "roll(die)", "random({NUMBERS})"),
    ),
    "FLAG": (
        *("flag", "true", "deck.empty", "heap.empty", "(kept == none)"),
        *("({NUMBER} < {NUMBER})", "({NUMBER} >= {NUMBER})", "({NUMBER} == {NUMBER})"),
        *("({FLAG} and {FLAG})", "({FLAG} or {FLAG})", "(not {FLAG})", "{SLOT}.empty"),
        *("({SUIT} == trump)", "({SUIT} < {SUIT})", "({PLAYER} != {PLAYER})", "{PLAYER}.out"),
        *("({CARD} in {CARDS})", "({NUMBER} in {NUMBERS})", "({SLOT}.mark == {PLAYER})"),
        *("any({FLAG:x} for {x=CARDS})", "all({FLAG:x} for {x=SLOTS})", "{CARD}.face_up"),
        *(
            "sees({PLAYER}, {CARD})",
            "({CARD}.owner == {PLAYER})",
            "(cards[small % 9].slot == none)",
        ),
    ),
    "SUIT": ("sun", "moon", "star", "{CARD}.suit", "random(suits)", "suits[{NUMBER} % 3]"),
    "PLAYER": (
        *("players[0]", "last(players)", "{PLAYER}.next", "{PLAYER}.previous"),
        *("first({PLAYERS})", "random(players)"),
    ),
    "CARD": (
        *(
            "deck.top",
            "deck.bottom",
            "first(cards)",
            "last(cards)",
            "cards[turns % 9]",
            "first({CARDS})",
            "last({CARDS})",
        ),
        *("{PILE}.top", "cards[{NUMBER} % 9]", "random({CARDS})", "{SLOT}.piece"),
    ),
    "SLOT": (
        *("board[0]", "board[2]", "last(board)", "board[{NUMBER} % 4]", "first({SLOTS})"),
        *("random(board)", "step({SLOT}, east)"),
    ),
    "PILE": ("deck", "heap", "{PLAYER}.hand"),
    "NUMBERS": (
        *("(1..3)", "(0..small)", "[{NUMBER}, {NUMBER}, {NUMBER}]", "sorted({NUMBERS})"),
        *("distinct({NUMBERS})", "({NUMBERS} + {NUMBERS})", "({x=NUMBERS} where {FLAG:x})"),
    ),
    "CARDS": (
        *("deck", "heap", "cards", "board.pieces", "{PLAYER}.hand", "top(deck, 2)"),
        *("({x=CARDS} where {FLAG:x})", "reversed({CARDS})", "best({NUMBER:x} for {x=CARDS})"),
        *("sorted({NUMBER:x} for {x=CARDS})", "leading({FLAG:x} for {x=CARDS})"),
    ),
    "SLOTS": (
        *("board", "neighbours({SLOT})", "ray({SLOT}, east)", "({x=SLOTS} where {FLAG:x})"),
        "reversed({SLOTS})",
    ),
    "PLAYERS": ("players", "({x=PLAYERS} where {FLAG:x})", "worst({NUMBER:x} for {x=PLAYERS})"),
}
EFFECTS = (
    *("a = {NUMBER}", "b += {NUMBER}", "a -= {NUMBER}", "small = {NUMBER} % 7", "flag = {FLAG}"),
    *("{PLAYER}.score += {NUMBER}", "{PLAYER}.tally[{SUIT}] += 1", "trump = {SUIT}"),
    *("{SLOT}.mark = {PLAYER}", "kept = {CARD}", "shuffle {PILE}", "shuffle board", "roll(cup)"),
    *("move {CARD} to {PILE}", "move {CARD} to under({PILE})", "move {CARDS} to {PILE}"),
    *("if not deck.empty: move deck.top to {PLAYER}.hand", "move {CARD} to {SLOT}"),
    *("if count(board.pieces) < 4: move {CARD} to board", "swap {CARD} with {CARD}"),
    *("show {CARDS} to {PLAYER}", "{CARD}.face_up = {FLAG}", 'say "It is {{a}}, {{kept}}."'),
    *("if {FLAG} and turns > 2: eliminate {PLAYER}", "if {FLAG} and turns > 3: win {PLAYERS}"),
    *("if {FLAG} and turns > 5: end", "if turns > 0: up_next = {PLAYER}", "if {FLAG}: return"),
)
QUESTIONS = (
    *("{PLAYER} must %s", "{PLAYER} may %s", "players must %s", "{PLAYERS} may %s"),
    *("players race to %s", "{PLAYERS} may race to %s"),
)
CHOICES = (
    *(("NUMBER", "0..6"), ("NUMBER", "-2..small"), ("SUIT", "suits"), ("PLAYER", "players")),
    *(("CARD", "me.hand"), ("CARD", "deck"), ("CARD", "{CARDS}"), ("SLOT", "board")),
    *(("SLOT", "{SLOTS}"), ("CARDS", "subsets(me.hand, 0, 2)"), ("NUMBERS", "subsets(1..3)")),
)


class Writer:
    def __init__(self, luck):
        self._luck, self._names = luck, 0

    def ruleset(self):
        pick, seen = self._luck.choice, ("nobody", "everyone")
        text = BOX.format(
            players=pick([2, 3, 1, 4]),
            copies=pick([1, 2]),
            deck=pick(seen),
            hand=pick(["owner", "others", "everyone"]),
            shape=pick(["grid: 3x2", "ring: 5", "line: 4"]),
            board=pick(seen),
            cup=pick(seen),
            a=pick(EDGES[:6]),
            b=pick(EDGES),
        )
        pure, mine = Scope(has_luck=False), Scope(has_luck=False).plus("me", "PLAYER")
        top = Scope(questions=("act", "act", "react"), rules=("aside",))
        lines = ["actions:", "  wait: {during: [act, react]}"]
        lines += self._action("answer", "react", Scope())
        for name in ("first_way", "second_way"):
            lines += self._action(name, "act", Scope(questions=("react",), rules=("aside",)))
        lines += ["rules:", "  aside(n): |", *self._block(Scope().plus("n", "NUMBER"), 1, 4)]
        lines += self._circle()
        lines += ["  setup: |", "    shuffle deck", "    for p in players:"]
        lines += ["      move top(deck, 2) to p.hand", "  play: |", "    take turns as p:"]
        lines += [f"      {self._filled(pick(['p must %s', *QUESTIONS]) % 'act', top, 1)}"]
        lines += self._block(top.plus("p", "PLAYER"), 2, 6)
        if self._luck.random() < 0.4:
            lines += ["      " + self._filled("circle(2, p, {CARDS})", top, 1)]
        lines += ["payoff:", f"  value: me.score % 100 + {self.value('NUMBER', mine, 1)} % 7"]
        lines += ["metrics:", "  a: a", "  b: b", "  trump: index(trump) if trump != none else -1"]
        lines += ["  heap: sum(c.rank * (index(c, heap) + 1) for c in heap)"]
        lines += [f"  any: 0 + {self.value('NUMBER', pure, 1)}", "strategies:", "  keen:"]
        lines += ["    wait: -1", "    first_way: count(known(c) for c in cards) % 3"]
        return text + "\n".join([*lines, "    pass: me.score % 2", ""])

    def value(self, sort, scope, depth):
        luck = self._luck
        named = [name for name, own in scope.names if own == sort]
        if named and luck.random() < 0.4:
            return luck.choice(named)
        if sort == "NUMBER" and luck.random() < 0.3:
            return str(luck.choice(EDGES if luck.random() < 0.3 else EDGES[:6]))
        forms = [
            form
            for form in FORMS[sort]
            if (depth > 0 or "{" not in form)
            and (scope.has_luck or not form.startswith(("roll", "random")))
        ]
        return self._filled(luck.choice(forms), scope, depth - 1)

    def _name(self):
        self._names += 1
        return f"x{self._names}"

    def _filled(self, form, scope, depth):
        name, sorts = self._name(), form.partition("{x=")[2].partition("}")[0]
        inner = scope.plus(name, sorts[:-1])

        def part(found):
            if found[1]:
                return f"{name} in {self.value(found[2], scope, depth)}"
            return self.value(found[2], inner if found[3] else scope, depth)

        filled = re.sub(r"\{(x=)?([A-Z]+)(:x)?\}", part, form)
        return filled.replace("{{", "{").replace("}}", "}")

    def _action(self, name, during, scope):
        luck, scope = self._luck, replace(scope, in_action=True).plus("me", "PLAYER")
        lines = [f"  {name}:", f"    during: {during}", "    choose:"]
        for _ in range(luck.choice([1, 0, 1, 2])):
            (sort, source), choice = luck.choice(CHOICES), self._name()
            written = f"{choice} in {self._filled(source, replace(scope, has_luck=False), 1)}"
            scope = scope.plus(choice, sort)
            if luck.random() < 0.4:
                written += f" where {self.value('FLAG', replace(scope, has_luck=False), 1)}"
            lines.append(f"      - {written}")
        lines = lines[: -1 if len(lines) == 3 else None]
        if luck.random() < 0.3:
            lines.append(
                f"    when: true and {self.value('FLAG', replace(scope, has_luck=False), 1)}"
            )
        return [*lines, "    do: |", *self._block(scope, 1, 6)]

    def _circle(self):
        """A rule that leads back to itself, and uses its values before and after that."""
        scope = Scope(questions=("react",), rules=("aside",)).plus("held", "CARDS")
        scope = scope.plus("who", "PLAYER").plus("left", "NUMBER")
        deeper = self._filled("if left > 0: circle(left - 1, {PLAYER}, {CARDS})", scope, 1)
        before, after = self._block(scope, 1, 4), self._block(scope, 1, 4)
        return ["  circle(left, who, held): |", *before, f"    {deeper}", *after]

    def _block(self, scope, depth, indent):
        lines = []
        for _ in range(self._luck.randint(1, 3)):
            written, scope = self._statement(scope, depth)
            lines += [" " * indent + line for line in written]
        return lines

    def _statement(self, scope, depth):
        luck, name = self._luck, self._name()
        kinds = ["effect"] * 6 + ["let"] * 2 + ["if", "for", "for", "while"] * (depth > 0)
        kinds += ["ask"] * bool(scope.questions) + ["run"] * bool(scope.rules)
        kinds += ["jump"] * scope.in_loop + ["again"] * scope.in_action
        looping = replace(scope, in_loop=True)
        match luck.choice(kinds):
            case "let":
                sort = luck.choice([sort for sort in FORMS if sort != "PILE"])
                return [f"let {name} = {self.value(sort, scope, 2)}"], scope.plus(name, sort)
            case "if":
                lines = [f"if {self.value('FLAG', scope, 2)}:", *self._block(scope, depth - 1, 2)]
                return [*lines, "else:", *self._block(scope, depth - 1, 2)], scope
            case "for":
                sorts = luck.choice(["NUMBERS", "CARDS", "SLOTS", "PLAYERS"])
                body = self._block(looping.plus(name, sorts[:-1]), depth - 1, 2)
                return [f"for {name} in {self.value(sorts, scope, 1)}:", *body], scope
            case "while":
                head = [f"let {name} = 0", f"while {name} < 3 and {self.value('FLAG', scope, 1)}:"]
                body = self._block(looping.plus(name, "NUMBER"), depth - 1, 2)
                return [*head, f"  {name} += 1", *body], scope
            case "ask":
                form = luck.choice(QUESTIONS) % luck.choice(scope.questions)
            case "run":
                form = "aside({NUMBER})"
            case "jump":
                form = "if {FLAG}: " + luck.choice(["break", "continue"])
            case "again":
                form = "if {FLAG}: again"
            case _:
                form = luck.choice(EFFECTS)
        return [self._filled(form, scope, luck.choice([0, 1, 1, 2]))], scope


def ruleset(luck):

    return Writer(luck).ruleset()
