import re
import shlex
from pathlib import Path

import pytest

from tests.authoring.running import run

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text("utf-8")
BLOCKS = dict(re.findall(r"(?ms)^```(\w*)\n(.*?)^```$", README))
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def test_compare_says_what_the_readme_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    Path("greedy.yaml").write_text(BLOCKS["yaml"], "utf-8")
    line, _, shown = BLOCKS["console"].partition("\n")
    assert run(*shlex.split(line)[2:]).out.startswith(shown.removesuffix("...\n"))


def test_the_python_example_plays_to_a_win(capsys):
    exec(BLOCKS["python"], {})
    assert capsys.readouterr().out.endswith(" wins!\n")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    prose = re.sub(r"(?ms)^```.*?^```$|`[^`\n]*`", "", page.read_text("utf-8"))
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]+)', prose)
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_readme_leads_to_every_page():
    assert [page for page in PAGES[1:] if page.relative_to(ROOT).as_posix() not in README] == []
