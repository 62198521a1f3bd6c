"""Says what each step of an action asks of a move."""

from collections.abc import Iterator

from rulekit.language.english.phrases import YOU, Phrase
from rulekit.language.english.speaker import Speaker
from rulekit.language.model.terms import Choice, Choosing, Condition, Const
from rulekit.language.model.types import Sort

_ORDINALS = ("first", "second", "third", "fourth")


def requirements(speaker: Speaker, choosing: Choosing) -> Iterator[tuple[Choice | Condition, str]]:
    """Each is a sentence for the player who would make the move, with no capital or full stop."""
    speaker = speaker.calling(choosing.me, YOU)
    nouns = [speaker.noun(choice.binding) for choice in choosing.choices]
    for at, (choice, noun) in enumerate(zip(choosing.choices, nouns, strict=True)):
        if nouns.count(noun) > 1 and at < len(_ORDINALS):
            which = _ORDINALS[nouns[:at].count(noun)]
            speaker = speaker.calling(choice.binding, Phrase(f"the {which} {noun}"))
    for step in choosing.steps:
        yield step, _chosen(speaker, step) if isinstance(step, Choice) else _met(speaker, step)


def _chosen(speaker: Speaker, choice: Choice) -> str:
    if choice.binding.type.sort is Sort.MANY:
        return f"you must choose {speaker.among(choice.source)}"
    subject = speaker.names.get(choice.binding) or f"the {speaker.noun(choice.binding)}"
    return f"{subject} must be {speaker.among(choice.source)}"


def _met(speaker: Speaker, condition: Condition) -> str:
    if isinstance(condition.test, Const):
        return speaker.clause(condition.test)
    when = "afterwards " if condition.after else ""
    return f"you can do that only if {when}{speaker.clause(condition.test)}"
