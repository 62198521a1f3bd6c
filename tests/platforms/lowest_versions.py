"""Prints the lowest versions that the core and the named extras allow, as constraints for pip."""

import sys
import tomllib
from pathlib import Path


def pins(extras):
    text = (Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8")
    project = tomllib.loads(text)["project"]
    groups = [project["dependencies"], *(project["optional-dependencies"][e] for e in extras)]
    for requirement in (each for group in groups for each in group):
        if ">=" not in requirement.partition(";")[0]:
            sys.exit(f"`{requirement}` has no lowest version")
        yield requirement.replace(">=", "==", 1)


if __name__ == "__main__":
    print(*pins(sys.argv[1:]), sep="\n")
