"""A game that is little more than its sheet."""

import io
from pathlib import Path

import pytest

import rulekit
from rulekit.look.resolution import look_of

GAME = """\
rulekit: 1
name: Shop
players: 2
pieces:
  cards: {{from: {file}, start: shop, {keys}}}
zones: {{shop: {{}}, bag: {{per: player}}}}
actions:
  buy: {{choose: 'card in shop where {test}', do: move card to me.bag}}
rules:
  play: |
    take turns as p:
      if not p may buy: end
{more}
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "game").mkdir()
    monkeypatch.chdir(tmp_path / "game")


def shop(sheet, keys="", test="true", more="", file="cards.csv", **settings):
    if sheet is not None:
        Path(file).write_bytes(sheet if isinstance(sheet, bytes) else sheet.encode())
    Path("shop.yaml").write_text(GAME.format(file=file, keys=keys, test=test, more=more), "utf-8")
    return rulekit.load("shop.yaml", **settings)


def cards(game):
    return look_of(game)["pieces"]["cards"]["cards"]


def column(game, field):
    return [card["fields"][field] for card in cards(game).values()]


def offered(game):
    return [str(move) for move in game.start(0).legal(0) if move.words]


def warnings(game):
    found = (*game.assembly.warnings, *game.rules.warnings)
    return [f"{w.span.file.name}:{w.span.line} {w.message}" for w in found]


def refusal(*arguments, **keywords):
    with pytest.raises(rulekit.RulesetError) as caught:
        shop(*arguments, **keywords)
    first = caught.value.diagnostics[0]
    return f"{first.span.file.name}:{first.span.line} {first.message} | {first.hint}"


def workbook(merged=(), **tabs):
    import openpyxl

    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        for row in rows:
            tab.append(row)
    for cells in merged:
        tab.merge_cells(cells)
    book.save(saved)
    return saved.getvalue()
