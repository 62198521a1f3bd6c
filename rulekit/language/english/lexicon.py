"""Guesses the class of an author's word, by its looks and by short lists of games' own words."""

import re

HELPERS = ("is", "has", "can", "may", "must", "might", "was", "are", "have")
PLAIN_VERBS = {
    "is": "are",
    "was": "were",
    "has": "have",
    "does": "do",
    "goes": "go",
    "doesn't": "don't",
    "hasn't": "haven't",
}


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_IRREGULAR = _words(
    """dice/die men/man women/woman people/person children/child mice/mouse geese/goose oxen/ox
    feet/foot teeth/tooth wolves/wolf werewolves/werewolf thieves/thief elves/elf dwarves/dwarf
    knives/knife lives/life leaves/leaf loaves/loaf shelves/shelf halves/half heroes/hero
    potatoes/potato tomatoes/tomato dominoes/domino volcanoes/volcano zombies/zombie cookies/cookie
    bonuses/bonus buses/bus viruses/virus axes/axe caches/cache sheep/sheep fish/fish deer/deer
    series/series"""
)
SINGULARS = {pair.partition("/")[0]: pair.partition("/")[2] for pair in _IRREGULAR}

_PREPOSITIONS = _words(
    "at in on to by under beside behind above below across along around ahead next near"
)
_PARTICLES = _words("up down off out back over away in")
_PARTICIPLES = _words(
    """led used taken given won lost gone sold held kept chosen drawn built spent paid broken hidden
    shown seen caught laid left thrown stolen unseen made bought sunk dealt found eaten borne done
    spoken frozen known stuck"""
)
_ADJECTIVES = _words(
    """active alike alive asleep awake bad big blind busy cheap dead dirty empty free full happy
    heavy high hungry idle immune last legal loose low lucky new old only open out poor quiet rare
    ready rich ripe sick slow small strong swift unfit valid weak wet wild"""
)
_ALSO_NOUNS = _words("safe secret good evil home light dark red black white")
_ONLY_NOUNS = _words(
    "hundred shed sled forest harvest contest request interest conquest priest turntable timetable"
)
"""Whatever their endings say."""
_STUFF = _words(
    """gold silver money cash fish sheep deer food wood stone grain wheat wool ore iron coal clay
    water fuel oil mana energy loot treasure ammo damage influence honey cheese fruit gear"""
)


def is_preposition(word: str) -> bool:
    return word in _PREPOSITIONS


def is_particle(word: str) -> bool:
    """As in "held back"."""
    return word in _PARTICLES


def is_participle(word: str) -> bool:
    return word in _PARTICIPLES or (_ends_in(word, "ed") and not word.endswith("eed"))


def is_adjective(word: str) -> bool:
    """One that needs a noun after it to name a thing."""
    return word in _ADJECTIVES or _ends_in(word, "able", "ible", "less", "ous", "est")


def _ends_in(word: str, *endings: str) -> bool:
    return word[3:].endswith(endings) and " " not in word and word not in _ONLY_NOUNS


def is_a_state(words: str) -> bool:
    """Whether they can follow "is": "ready", "at sea", "face up", "facing a bet"."""
    first, *rest = words.split() or [""]
    if is_preposition(first) or is_participle(first) or _ends_in(first, "ing"):
        return True
    return is_particle(rest[-1]) if rest else is_adjective(first) or first in _ALSO_NOUNS


def is_stuff(noun: str) -> bool:
    """Whether one has more or less of it, as of gold."""
    return noun in _STUFF


def looks_like_a_verb(word: str) -> bool:
    return word in (*PLAIN_VERBS, *HELPERS) or bool(re.fullmatch(r"[a-z]+[^\Wsui]s|\w+sses", word))


def looks_plural(noun: str) -> bool:
    """It goes by the word that the others describe: "gold coins", "cards to draw"."""
    first, *rest = noun.split() or [""]
    for word in rest:
        if word in ("of", "for", "still") or is_preposition(word) or is_participle(word):
            break
        first = word
    if first in SINGULARS:
        return SINGULARS[first] != first
    return first[-1:] == "s" and first[-2:-1].isalnum() and first[-2] not in "sui"
