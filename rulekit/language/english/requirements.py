"""Says what each step of an action asks of a move."""

from collections.abc import Iterator

from rulekit.language.english.phrases import YOU
from rulekit.language.english.speaker import Speaker
from rulekit.language.model.terms import Choice, Choosing, Condition, Const
from rulekit.language.model.types import Sort


def requirements(speaker: Speaker, choosing: Choosing) -> Iterator[tuple[Choice | Condition, str]]:
    """Each is a sentence for the player who would make the move, with no capital or full stop."""
    speaker = speaker.calling(choosing.me, YOU)
    speaker = speaker.meeting_all([choice.binding for choice in choosing.choices])
    for step in choosing.steps:
        yield step, _chosen(speaker, step) if isinstance(step, Choice) else _met(speaker, step)


def _chosen(speaker: Speaker, choice: Choice) -> str:
    if choice.binding.type.sort is Sort.MANY:
        return f"you must choose {speaker.some(choice.source)}"
    return f"{speaker.names[choice.binding]} must be {speaker.among(choice.source)}"


def _met(speaker: Speaker, condition: Condition) -> str:
    if isinstance(condition.test, Const):
        return speaker.clause(condition.test)
    when = "afterwards " if condition.after else ""
    return f"you can do that only if {when}{speaker.clause(condition.test)}"
