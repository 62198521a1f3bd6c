"""The words by which rules and moves name what an author has typed freely, such as a title."""

import re
import unicodedata

RESERVED = frozenset(
    {"and", "or", "not", "if", "elif", "else", "for", "in", "where", "from", "to"}
    | {"must", "may", "true", "false", "none"}
)
BETWEEN_TAGS = re.compile(r"[,;|/\n、，·•]| [-–—] ")

_APOSTROPHE = re.compile("['’ʼ`´]")
_DOT_BETWEEN_WORDS = re.compile(r"(?<=[^\W\d])\.(?= ?[^\W\d])")
_EMOJI_STYLE = re.compile("[\ufe00-\ufe0f\u20e3]")
_MOST_WORDS = 4


def slug(text: str) -> str:
    """`King's Court` is `kings_court`. It is empty if the text has no letter or digit."""
    text = unicodedata.normalize("NFC", _EMOJI_STYLE.sub("", _APOSTROPHE.sub("", text)).lower())
    kept = (char if unicodedata.category(char)[0] in "LMN" else " " for char in text)
    return "_".join("".join(kept).split())


def with_signs(text: str) -> str:
    """For where the signs matter, as in `+2` or `C++`."""
    return "_".join(unicodedata.normalize("NFC", text.lower()).split())


def is_plain(text: str) -> bool:
    """Whether it is a few words, of which `slug` loses nothing that matters."""
    words = slug(text)
    is_short = words.count("_") < _MOST_WORDS and "\n" not in text
    joined = with_signs(_DOT_BETWEEN_WORDS.sub(" ", _APOSTROPHE.sub("", text))).replace("-", "_")
    return is_short and joined == words and any(map(str.isalpha, words))


def title_word(title: str) -> str:
    words = slug(title)
    return words if any(map(str.isalpha, words)) else with_signs(title)


def field_name(heading: str) -> str:
    """A name that a rule can write after a dot, or nothing."""
    words = slug(heading)
    return f"_{words}" if words in RESERVED or words[:1].isdigit() else words
