"""A beginner's slips, each with the whole of what `check` says about it.

A case in mistakes.txt or warnings.txt is a title, the text of number-race.yaml to replace (`-`),
what to put there (`+`), and the message. After a change of wording,
`python -m tests.language.test_mistakes` writes the messages anew, to be read in the diff.
"""

import contextlib
import tempfile
from dataclasses import dataclass
from pathlib import Path

import pytest

from rulekit.authoring.check import check
from rulekit.catalogue import Catalogue

HERE = Path(__file__).parent
GAME = (HERE / "number-race.yaml").read_text("utf-8")


@dataclass(frozen=True)
class Case:
    heading: str
    message: str

    @property
    def title(self):
        return self.heading.partition("\n")[0]

    def side(self, sign):
        return "\n".join(line[2:] for line in self.heading.split("\n")[1:] if line[0] == sign)

    def report(self, folder):
        assert GAME.count(self.side("-")) == 1
        with contextlib.chdir(folder):
            Path("game.yaml").write_text(GAME.replace(self.side("-"), self.side("+")), "utf-8")
            return check(Catalogue(), "game.yaml")


def cases(name):
    texts = ("\n" + (HERE / name).read_text("utf-8")).split("\n== ")[1:]
    return [Case(*map(str.strip, text.partition("\n\n")[::2])) for text in texts]


def printed(report):
    return "\n\n".join(map(str, report.diagnostics))


def test_the_game_itself_has_no_fault():
    report = check(Catalogue(), str(HERE / "number-race.yaml"))
    assert (report.diagnostics, report.refusal) == ((), None)


@pytest.mark.parametrize("case", cases("mistakes.txt"), ids=lambda case: case.title)
def test_a_mistake_gets_its_message(case, tmp_path):
    report = case.report(tmp_path)
    assert report.errors and printed(report) == case.message


@pytest.mark.parametrize("case", cases("warnings.txt"), ids=lambda case: case.title)
def test_a_likely_slip_gets_a_warning(case, tmp_path):
    report = case.report(tmp_path)
    assert report.warnings and not report.errors and printed(report) == case.message


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for name in ("mistakes.txt", "warnings.txt"):
            texts = [f"== {c.heading}\n\n{printed(c.report(scratch))}\n" for c in cases(name)]
            (HERE / name).write_text("\n".join(texts), "utf-8")
