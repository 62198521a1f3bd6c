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
SINGULARS: dict[str, str] = dict(
    pair.split("/")
    for pair in re.findall(
        r"\S+",
        """dice/die men/man women/woman people/person children/child mice/mouse geese/goose oxen/ox
        feet/foot teeth/tooth wolves/wolf werewolves/werewolf thieves/thief elves/elf dwarves/dwarf
        knives/knife lives/life leaves/leaf loaves/loaf shelves/shelf halves/half heroes/hero
        potatoes/potato tomatoes/tomato dominoes/domino volcanoes/volcano zombies/zombie
        cookies/cookie bonuses/bonus buses/bus viruses/virus axes/axe caches/cache
        sheep/sheep fish/fish deer/deer series/series""",
    )
)

_PREPOSITIONS = re.compile(
    r"at|in|on|to|by|under|beside|behind|above|below|across|along|around|ahead|next|near"
)
_PARTICLES = re.compile(r"up|down|off|out|back|over|away|in")
_PARTICIPLES = re.compile(
    r"(?!(?:hundred|shed|sled)$)\w{2,}[^e\W]ed|led|used|taken|given|won|lost|gone|sold|held|kept"
    r"|chosen|drawn|built|spent|paid|broken|hidden|shown|seen|caught|laid|left|thrown|stolen"
    r"|unseen|made|bought|sunk|dealt|found|eaten|borne|done|spoken|frozen|known|stuck"
)
_ADJECTIVES = re.compile(
    r"active|alike|alive|asleep|awake|bad|big|blind|busy|cheap|dead|dirty|empty|free|full|happy"
    r"|heavy|high|hungry|idle|immune|last|legal|loose|low|lucky|new|old|only|open|out|poor|quiet"
    r"|rare|ready|rich|ripe|sick|slow|small|strong|swift|unfit|valid|weak|wet|wild"
    r"|\w{3,}(?:(?<!t)able|ible|less|ous)|(?!for|harv|cont|requ|inter|conq|pri)\w{3,}est"
)
_ALSO_NOUNS = re.compile(r"safe|secret|good|evil|home|light|dark|red|black|white|\w{3,}ing")
_STUFF = re.compile(
    r"gold|silver|money|cash|fish|sheep|deer|food|wood|stone|grain|wheat|wool|ore|iron|coal|clay"
    r"|water|fuel|oil|mana|energy|loot|treasure|ammo|damage|influence|honey|cheese|fruit|gear"
)


def is_preposition(word: str) -> bool:
    return bool(_PREPOSITIONS.fullmatch(word))


def is_particle(word: str) -> bool:
    """As in "held back"."""
    return bool(_PARTICLES.fullmatch(word))


def is_participle(word: str) -> bool:
    return bool(_PARTICIPLES.fullmatch(word))


def is_adjective(word: str) -> bool:
    """One that needs a noun after it to name a thing."""
    return bool(_ADJECTIVES.fullmatch(word))


def is_a_state(words: str) -> bool:
    """Whether they can follow "is": "ready", "at sea", "face up", "facing a bet"."""
    first, *rest = words.split() or [""]
    if is_preposition(first) or is_participle(first) or _ALSO_NOUNS.fullmatch(first):
        return not rest or not _ALSO_NOUNS.fullmatch(first) or first.endswith("ing")
    return is_particle(rest[-1]) if rest else is_adjective(first)


def is_stuff(noun: str) -> bool:
    """Whether one has more or less of it, as of gold."""
    return bool(_STUFF.fullmatch(noun))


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
    return bool(re.search(r"[^\Wsui]s$", first))
