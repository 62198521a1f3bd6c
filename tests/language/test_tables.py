"""The parser's shipped tables are those of the grammar, and it can do without them.

To write them again: python -m tests.language.test_tables
"""

import lark
import pytest

from rulekit.language.syntax import tables

FORMULA = "max(a.b for a in c where a != d) + 2 * e[1] if not f else -3"


def test_the_shipped_tables_are_made_from_todays_grammar(monkeypatch):
    # They are used with one release of Lark alone, but must be current whichever is installed.
    made_for = tables.TABLES.read_text("utf-8").split(" Lark ")[1].partition(",")[0]
    monkeypatch.setattr(lark, "__version__", made_for)
    heading, body = tables.TABLES.read_text("utf-8").splitlines()
    assert heading == tables.heading_for(body), "run: python -m tests.language.test_tables"


def test_tables_give_the_parser_that_the_grammar_gives(tmp_path):
    tables.write_tables(tmp_path / "tables")
    loaded, built = tables.from_tables(tmp_path / "tables"), tables.from_grammar()
    assert loaded.parse(FORMULA, "formula") == built.parse(FORMULA, "formula")


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: "",
        lambda text: text[:-500],
        lambda text: text.replace("PLUS", "SULP"),
        lambda text: text.replace("Lark ", "Lark 9"),
    ],
)
def test_damaged_tables_are_passed_over(tmp_path, damage):
    tables.write_tables(path := tmp_path / "tables")
    path.write_text(damage(path.read_text("utf-8")), "utf-8")
    assert tables.from_tables(path) is tables.from_tables(tmp_path / "missing") is None


if __name__ == "__main__":
    tables.write_tables(tables.TABLES)
