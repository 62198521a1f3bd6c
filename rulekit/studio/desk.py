"""The jobs that read and change text. None plays a game, so all are quick."""

import shutil
from pathlib import Path

from rulekit.authoring import house_rules, service
from rulekit.authoring.house_rules.blanks import as_data
from rulekit.authoring.rulebook import Item
from rulekit.authoring.service import Draft, Position
from rulekit.authoring.starter_files import ruleset_text
from rulekit.authoring.yaml_edits import value_at, with_value
from rulekit.diagnostics import printable
from rulekit.errors import BadRequest, RulekitError, cause_of
from rulekit.source.nodes import Mapping, Scalar
from rulekit.source.reader import read_file
from rulekit.source.titles import slug
from rulekit.studio import formats, requests
from rulekit.studio.differences import differences
from rulekit.studio.workshop import Workshop, mistake, stretch
from rulekit.web.formats import ShelfGame
from rulekit.web.shelf import read_heading

_LONGEST_NAME = 60


def home(workshop: Workshop, _: requests.Nothing) -> formats.Home:
    games: list[ShelfGame] = [
        {"name": path.stem, "featured": False, "ticked": [], **read_heading(path)}
        for path in workshop.catalogue.game_files()
    ]
    files = [_own_file(name) for name in workshop.folder.names()]
    return {"folder": str(workshop.folder.path), "files": files, "games": games}


def _own_file(name: str) -> formats.OwnFile:
    try:
        root = read_file(Path(name))
    except RulekitError:
        root = None
    if not isinstance(root, Mapping):
        return {"path": name, "title": name, "variant_of": None}
    return {
        "path": name,
        "title": root.text("name") or name,
        "variant_of": root.text("variant_of") or None,
    }


def start(workshop: Workshop, request: requests.Start) -> formats.Created:
    """A small game to change, or a copy of an installed one with its sheets."""
    title, name = _title_and_name(workshop, request.title)
    if request.game is None:
        text = ruleset_text(Path(name))
    else:
        found = [path for path in workshop.catalogue.game_files() if path.stem == request.game]
        if not found:
            raise BadRequest(printable(f"there is no game `{request.game[:60]}`"))
        text = found[0].read_text(encoding="utf-8")
        for sheet in workshop.catalogue.assemble(request.game).files[1:]:
            if sheet.suffix != ".py":
                text = text.replace(f"from: {sheet.name}", f"from: {_copied(sheet, name)}")
    return {"path": workshop.folder.create(name, with_value(text, ("name",), title))}


def _copied(sheet: Path, ruleset: str) -> str:
    stem = Path(ruleset).stem
    for name in (f"{stem}{f'-{n}' * (n > 1)}{sheet.suffix}" for n in range(1, 1000)):
        try:
            with sheet.open("rb") as source, Path(name).open("xb") as copy:
                shutil.copyfileobj(source, copy)
        except FileExistsError:
            if Path(name).is_symlink() or Path(name).read_bytes() != sheet.read_bytes():
                continue
        except OSError as error:
            raise BadRequest(f"{name} can't be written: {cause_of(error)}") from None
        break
    return name


def name_it(workshop: Workshop, request: requests.Retitled) -> formats.Created:
    """A house rule gets its file when it first says something."""
    title, name = _title_and_name(workshop, request.title)
    beside = Path(request.path).with_name(name).as_posix()
    return {"path": workshop.folder.create(beside, with_value(request.text, ("name",), title))}


def _title_and_name(workshop: Workshop, typed: str) -> tuple[str, str]:
    title = " ".join(printable(typed).split())
    if not title:
        raise BadRequest("give it a name")
    stem = slug(title).replace("_", "-")[:_LONGEST_NAME] or "ours"
    # A file that is named as a game takes that game's place for the variants beside it.
    is_taken = any(path.stem == stem for path in workshop.catalogue.game_files())
    return title, f"{'our-' * is_taken}{stem}.yaml"


def mistakes(workshop: Workshop, request: requests.Text) -> formats.Mistakes:
    # It is not kept: the next key makes it useless, and the collector would have to walk it.
    draft = Draft(Path(request.path), request.text, workshop.catalogue, request.players)
    return {"mistakes": [*map(mistake, service.problems(draft))]}


def mended(workshop: Workshop, request: requests.Text) -> formats.NewText:
    return {"text": service.mended(workshop.draft(request)) or request.text}


def reading(workshop: Workshop, request: requests.Text) -> formats.Reading:
    draft = workshop.draft(request)
    book, game = service.english(draft), draft.study.game
    if not (book and game and game.rules):
        return {"book": None}
    own_title, players = value_at(draft.text, ("name",)), game.box.player_range
    plain = _plain_draft(workshop, request, game.box.players)
    return {
        "book": {
            "title": book.title,
            "about": book.about,
            "own_title": own_title.text if isinstance(own_title, Scalar) else draft.path.stem,
            "is_variant": not draft.owns(game.assembly.root.span),
            "players": game.box.players,
            "player_range": (players[0], players[-1]),
            "bots": [*dict.fromkeys([*game.rules.pass_scores, "random", "mcts"])],
            "differences": _differences(plain, draft) if plain else [],
            "sections": [
                {"key": s.key, "title": s.title, "items": [_item(draft, i) for i in s.items]}
                for s in book.sections
            ],
        }
    }


def _plain_draft(workshop: Workshop, request: requests.Text, players: int) -> Draft | None:
    base = value_at(request.text, ("variant_of",))
    if not isinstance(base, Scalar):
        return None
    text = with_value("rulekit: 1", ("variant_of",), base.text)
    return workshop.draft(requests.Text(request.path, text, players))


def _differences(old: Draft, new: Draft) -> list[formats.Difference]:
    before, after = service.english(old), service.english(new)
    if not (before and after):
        return []
    return differences(before, after, old.checked.run - new.checked.run)


def _item(draft: Draft, item: Item) -> formats.PageItem:
    sentences: list[formats.PageSentence] = [
        {
            "text": s.text,
            "depth": s.depth,
            "by": s.by,
            "line": s.span.line - 1 if draft.owns(s.span) else None,
        }
        for s in item.sentences
    ]
    return {
        "title": item.title,
        "path": [*item.path],
        "text": item.text,
        "sentences": sentences,
        "marks": [*item.marks],
    }


def suggestions(workshop: Workshop, request: requests.AtPlace) -> formats.Suggestions:
    found = service.completions(workshop.draft(request), Position(request.line, request.column))
    return {
        "suggestions": [
            {**stretch(c.range), "text": c.text, "kind": c.kind, "detail": c.detail, "doc": c.doc}
            for c in found
        ]
    }


def explanation(workshop: Workshop, request: requests.AtPlace) -> formats.Explained:
    found = service.hover(workshop.draft(request), Position(request.line, request.column))
    if found is None:
        return {"explanation": None}
    place = stretch(found.range)
    return {
        "explanation": {**place, "title": found.title, "doc": found.doc, "sentence": found.sentence}
    }


def forms(workshop: Workshop, request: requests.AtSentence) -> formats.Forms:
    subject = house_rules.Subject(request.item, request.sentence)
    found = house_rules.forms_for(workshop.draft(request), subject)
    return {"forms": [{"key": f.key, "title": f.title, "parts": as_data(f.parts)} for f in found]}


def proposal(workshop: Workshop, request: requests.Answered) -> formats.Proposal:
    draft, subject = workshop.draft(request), house_rules.Subject(request.item, request.sentence)
    varied = house_rules.filled_in(draft, subject, request.form, request.answers)
    return {"text": varied.text, "differences": _differences(draft, varied)}
