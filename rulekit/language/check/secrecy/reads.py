"""Says which hidden piece a value depends on.

A piece that is taken from a zone has a place that all know, and a face that may be secret. With one
that is taken by name, as from `cards`, it is the other way round.
"""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from rulekit.diagnostics import Span
from rulekit.language.check.secrecy.survey import Survey, hideout_of, innermost
from rulekit.language.model import terms
from rulekit.language.model.box import SOME, Var
from rulekit.language.model.terms import Apply, Binding, Term
from rulekit.language.model.types import Sort

Whose = Literal["mine", "another's", "anyone's"]

_PLACES = (Sort.PILE, Sort.SLOT, Sort.BOARD, Sort.UNDERSIDE)


@dataclass(frozen=True)
class Secret:
    """Where a rule has read a piece that is hidden in a zone, or a secret var."""

    span: Span
    zone: int
    of: Literal["face", "place"]
    is_copy: bool = True
    """What was read can be told from the value, as from `rank + 1` but not from `rank > 3`."""
    is_kept: bool = False
    """It was read from a piece that has a name in the rule, and may be laid open next."""
    is_maker: bool = False
    """It says who has made a secret move."""


@dataclass(frozen=True)
class Origin:
    """What is known of a value before play. For a collection, it holds of each item."""

    secret: Secret | None = None
    whose: Whose = "anyone's"
    """Of a player, or of the owner of a place or of the place that a piece was taken from."""
    zones: frozenset[int] = frozenset()
    """Those that a piece was taken from, unless it has come to light since."""
    is_named: bool = False
    holder: Secret | None = None
    """What picks the player whose place this is, or from whose place a piece was taken."""


Names = Mapping[Binding, Origin]


def merged(origins: Iterable[Origin]) -> Origin:
    found = list(origins) or [Origin()]
    return Origin(
        next((origin.secret for origin in found if origin.secret), None),
        found[0].whose if len({origin.whose for origin in found}) == 1 else "anyone's",
        frozenset().union(*(origin.zones for origin in found)),
        any(origin.is_named for origin in found),
        next((origin.holder for origin in found if origin.holder), None),
    )


def _derived(secrets: Iterable[Secret | None]) -> Secret | None:
    secret = next(filter(None, secrets), None)
    return secret and replace(secret, is_copy=False)


def _can_be_undone(name: str, sources: list[tuple[Term, Origin]]) -> bool:
    """Whether this is arithmetic on one secret, which anyone can work backwards."""
    hidden = [term.type.sort for term, origin in sources if origin.secret]
    is_arithmetic = name in ("+", "-", "*") or (name == "index" and len(sources) == 1)
    return is_arithmetic and hidden in ([Sort.NUMBER], [Sort.SYMBOL])


@dataclass
class Reader:
    survey: Survey
    is_for_me: bool = False
    """Only what `me` can't see is a secret. Otherwise it is all that somebody can't see."""
    shown: frozenset[int] = frozenset()
    """Zones whose pieces count as seen by everyone."""
    tested: set[int] = field(default_factory=set)
    """Zones of whose pieces the rules have asked whether they are seen."""
    _calls: dict[Hashable, Origin] = field(default_factory=dict)

    def origin(self, term: Term, names: Names) -> Origin:
        match term:
            case terms.Local():
                return names.get(term.binding, Origin())
            case terms.Const() | terms.Values():
                is_piece = innermost(term.type).sort is Sort.PIECE
                return Origin(is_named=is_piece)
            case terms.ListOf():
                return merged(self.origin(item, names) for item in term.items)
            case terms.Contents():
                return self._from(term, [(term.zone, self.origin(term.zone, names))])
            case terms.PieceField():
                piece = self.origin(term.piece, names)
                face = self._face(piece, term.span)
                face = face and replace(face, is_kept=not term.piece.type.fresh)
                return Origin(face or _derived([piece.secret]))
            case terms.Keyed():
                return self._keyed(term, names)
            case terms.Comprehension():
                return self._comprehension(term, names)
            case terms.Call():
                return self._call(term, names)
            case terms.Apply():
                return self._apply(term, names)
            case terms.Text():
                told = (self.origin(part, names) for part in term.parts if isinstance(part, Term))
                return Origin(merged(told).secret)
            case terms.Can():
                return self._can(term, names)
        raise TypeError(f"not a term: {term!r}")

    def choosing(
        self,
        choosing: terms.Choosing,
        given: Iterable[Origin],
        first: int = 0,
        whose: Whose = "mine",
        maker: Secret | None = None,
    ) -> tuple[dict[Binding, Origin], list[Secret]]:
        """The names of an action, and the secrets that its steps from `first` on read.

        `maker` is what picks the player of an action that is done secretly.
        """
        names = dict(zip(choosing.parameters, given, strict=True))
        names[choosing.me] = Origin(maker, whose)
        secrets = []
        for step in choosing.steps[first:]:
            if isinstance(step, terms.Choice):
                source = self.origin(step.source, names)
                secrets.append(source.secret)
                # A move names a hidden piece by where it lies, whatever the rule calls it.
                anywhere = self.survey.zones_for(innermost(step.source.type))
                zones = anywhere if source.is_named else source.zones
                names[step.binding] = Origin(None, source.whose, zones, holder=source.holder)
            else:
                secrets.append(self.origin(step.test, names).secret)
                if step.reason and self.is_for_me:
                    secrets.append(self.origin(step.reason, names).secret)
                names = dict(_given_that(step.test, True, names))
        return names, [secret for secret in secrets if secret]

    def _is_hidden(self, hideout: int, whose: Whose) -> bool:
        """What a condition lets `me` see is known only in play, so `rulekit test` judges that."""
        zone = self.survey.hideout(hideout)
        if zone.seen_by == "everyone" or hideout in self.shown:
            return False
        if zone.seen_by == "owner" and self.survey.box.players == 1:
            return False
        sees = (zone.seen_by, whose) in (("owner", "mine"), ("others", "another's"))
        return not (self.is_for_me and (sees or zone.seen_by == SOME))

    def _hiding(self, zones: Iterable[int], whose: Whose) -> int | None:
        return next((at for at in sorted(zones) if self._is_hidden(at, whose)), None)

    def _face(self, piece: Origin, span: Span) -> Secret | None:
        zone = self._hiding(piece.zones, piece.whose)
        return None if zone is None else Secret(span, zone, "face")

    def _place(self, term: Term, piece: Origin, span: Span) -> Secret | None:
        zones = self.survey.zones_for(term.type) if piece.is_named else ()
        zone = self._hiding(zones, "anyone's")
        return None if zone is None else Secret(span, zone, "place")

    def _from(self, term: Term, sources: list[tuple[Term, Origin]]) -> Origin:
        """A value that is picked from its sources: pieces, places or players."""
        secret = _derived(origin.secret for _, origin in sources)
        sort, found = innermost(term.type).sort, []
        for source, origin in sources:
            kind = innermost(source.type)
            if sort is Sort.PIECE and kind.sort in _PLACES:
                zones = frozenset(kind.zones) - self.shown
                found.append(Origin(None, origin.whose, zones, holder=origin.holder))
            elif (
                kind.sort is sort
                or (sort in _PLACES and kind.sort in _PLACES)
                or isinstance(source, terms.Comprehension)
            ):
                found.append(origin)
        return replace(merged(found), secret=secret)

    def _keyed(self, term: terms.Keyed, names: Names) -> Origin:
        keys = [(key.type.sort, self.origin(key, names)) for key in term.keys]
        secrets = [key.secret for _, key in keys]
        if term.owner.name not in self.survey.marks:
            secrets += (self._face(key, term.span) for sort, key in keys if sort is Sort.PIECE)
        owners = (
            key for wanted in (Sort.PLAYER, Sort.SLOT) for sort, key in keys if sort is wanted
        )
        owner = next(owners, Origin())
        if isinstance(term.owner, Var):
            hideout = hideout_of(term.owner, self.survey.box)
            if term.owner.is_secret and self._is_hidden(hideout, owner.whose):
                return Origin(Secret(term.span, hideout, "face"))
            return Origin(_derived(secrets))
        return Origin(_derived(secrets), owner.whose, holder=owner.secret)

    def _comprehension(self, term: terms.Comprehension, names: Names) -> Origin:
        secrets = []
        for clause in term.clauses:
            source = self.origin(clause.source, names)
            names = {**names, clause.binding: replace(source, secret=None)}
            secrets.append(source.secret)
            if clause.condition:
                secrets.append(self.origin(clause.condition, names).secret)
                names = _given_that(clause.condition, True, names)
        element = self.origin(term.element, names)
        is_plain = term.element.type.sort in (Sort.NUMBER, Sort.SYMBOL, Sort.FLAG)
        # `best` and `sorted` give the items, not the values that were worked out for them.
        item = names[term.clauses[0].binding] if is_plain else element
        return replace(item, secret=_derived([*secrets, element.secret]))

    def _call(self, term: terms.Call, names: Names) -> Origin:
        given = tuple(self.origin(argument, names) for argument in term.arguments)
        key = term.body, given, self.shown
        if key not in self._calls:
            self._calls[key] = self.origin(
                term.body, dict(zip(term.parameters, given, strict=True))
            )
        return self._calls[key]

    def _can(self, term: terms.Can, names: Names) -> Origin:
        secrets = [self.origin(term.player, names).secret]
        is_mine = self.origin(term.player, names).whose == "mine"
        for choosing, arguments in term.offers:
            given = [self.origin(argument, names) for argument in arguments]
            found = self.choosing(choosing, given, whose="mine" if is_mine else "anyone's")[1]
            secrets += (replace(secret, span=term.span) for secret in found)
        return Origin(_derived(secrets))

    def _apply(self, term: Apply, names: Names) -> Origin:
        name, span = term.builtin.name, term.span
        if name in ("and", "or"):
            secrets = []
            for test in term.arguments:
                secrets.append(self.origin(test, names).secret)
                names = _given_that(test, name == "and", names)
            return Origin(_derived(secrets))
        if name == "if":
            then, test, otherwise = term.arguments
            sides = [(test, names), (then, _given_that(test, True, names))]
            sides.append((otherwise, _given_that(test, False, names)))
            return self._from(term, [(side, self.origin(side, own)) for side, own in sides])
        sources = [(argument, self.origin(argument, names)) for argument in term.arguments]
        result = self._from(term, sources)
        if _can_be_undone(name, sources):
            return Origin(merged(origin for _, origin in sources).secret)
        if name in ("next", "previous", "others"):
            is_mine = sources[0][1].whose == "mine"
            return Origin(result.secret, "another's" if is_mine else "anyone's")
        if name in ("face_up", "sees"):
            self.tested |= sources[-1][1].zones
        if name in ("owner", "slot"):
            subject, origin = sources[0]
            secret = result.secret or self._place(subject, origin, span)
            return Origin(secret, origin.whose, holder=origin.holder)
        if name in ("==", "!=") and self.is_for_me and self._asks_if_mine(sources):
            return Origin()
        if name in ("==", "!=", "in", "not in", "index") and len(sources) == 2:
            return Origin(result.secret or self._compared(sources, span))
        if name == "sees" and not (self.is_for_me and sources[0][1].whose == "mine"):
            return Origin(result.secret or _derived([self._place(*sources[1], span)]))
        return result

    def _compared(self, sides: list[tuple[Term, Origin]], span: Span) -> Secret | None:
        """A piece by name against pieces by place tells where the one lies."""
        for (_, one), (_, other) in (sides, sides[::-1]):
            if one.is_named and (secret := self._face(other, span)):
                return replace(secret, of="place", is_copy=False)
        return None

    def _asks_if_mine(self, sides: list[tuple[Term, Origin]]) -> bool:
        """`piece.owner == me` is no secret from a player who sees all their own zones."""
        for (term, origin), (_, other) in (sides, sides[::-1]):
            is_owner = isinstance(term, Apply) and term.builtin.name == "owner"
            if is_owner and other.whose == "mine" and origin.secret and origin.secret.is_copy:
                assert isinstance(term, Apply)
                zones = map(
                    self.survey.box.zones.__getitem__, self.survey.zones_for(term.arguments[0].type)
                )
                owned = (z for z in zones if any(key.type.sort is Sort.PLAYER for key in z.per))
                return not any(self._is_hidden(zone.index, "mine") for zone in owned)
        return False


def _given_that(test: Term, holds: bool, names: Names) -> Names:
    """The names, with what a test such as `friend != me` says of whose they are."""
    if isinstance(test, terms.Call):
        passed = {
            parameter: argument.binding
            for parameter, argument in zip(test.parameters, test.arguments, strict=True)
            if isinstance(argument, terms.Local) and argument.binding in names
        }
        inner = _given_that(test.body, holds, {p: names[own] for p, own in passed.items()})
        return {**names, **{own: inner[p] for p, own in passed.items() if inner[p] != names[own]}}
    if not isinstance(test, Apply):
        return names
    name = test.builtin.name
    if name == "not":
        return _given_that(test.arguments[0], not holds, names)
    if name == ("and" if holds else "or"):
        for part in test.arguments:
            names = _given_that(part, holds, names)
    elif name in ("==", "!=", "in", "not in"):
        is_same = holds == (name in ("==", "in"))
        for one, other in (test.arguments, test.arguments[::-1]):
            whose = _whose(other, names)
            if not is_same:
                whose = "another's" if whose == "mine" else "anyone's"
            is_player = isinstance(one, terms.Local) and one.type.sort is Sort.PLAYER
            if is_player and whose != "anyone's" and _whose(one, names) == "anyone's":
                assert isinstance(one, terms.Local)
                known = names.get(one.binding, Origin())
                return {**names, one.binding: replace(known, whose=whose)}
    return names


def _whose(players: Term, names: Names) -> Whose:
    if isinstance(players, terms.Local):
        return names.get(players.binding, Origin()).whose
    if isinstance(players, Apply) and players.builtin.name in ("next", "previous", "others"):
        return "another's" if _whose(players.arguments[0], names) == "mine" else "anyone's"
    return "anyone's"
