"""Forms write a variant from a sentence of the rulebook."""

from pathlib import Path
from random import Random

import pytest
import yaml

import rulekit
from rulekit.authoring import service
from rulekit.authoring.house_rules import Subject, filled_in, forms_for
from rulekit.authoring.house_rules.blanks import Amount, Pick, Words
from rulekit.authoring.house_rules.short_edits import edits_between
from rulekit.authoring.yaml_edits import with_value
from rulekit.catalogue import Catalogue
from rulekit.errors import BadRequest
from rulekit.source.line_edits import spliced
from rulekit.source.reader import from_data
from rulekit.studio.differences import differences

CATALOGUE = Catalogue()


def heading(game):
    return f"rulekit: 1\nvariant_of: {game}\n"


def draft_of(game, more=""):
    return service.Draft(Path("ours.yaml"), heading(game) + more, CATALOGUE)


def items(draft):
    return [item for section in service.english(draft).sections for item in section.items]


def subject(draft, words):
    """The first heading that is these words, or sentence that has them."""
    for item in items(draft):
        if item.title == words:
            return Subject(item.path)
    for item in items(draft):
        for at, told in enumerate(item.sentences):
            if words in told.text:
                return Subject(item.path, at)
    raise AssertionError(f"no sentence has {words}")


def answered(parts, wanted):
    """Each of `wanted` answers the next blank, in the words that the form shows."""
    for part in parts:
        if isinstance(part, Pick):
            at = [option.words for option in part.options].index(wanted.pop(0))
            yield at
            yield from answered(part.options[at].parts, wanted)
        elif not isinstance(part, str):
            yield wanted.pop(0)


def varied(draft, words, key, *wanted, at=None):
    """`at` is a sentence under the heading."""
    chosen = subject(draft, words) if at is None else Subject(subject(draft, words).path, at)
    (form,) = (each for each in forms_for(draft, chosen) if each.key == key)
    return filled_in(draft, chosen, key, [*answered(form.parts, [*wanted])])


@pytest.mark.parametrize(
    ("game", "words", "answers", "written"),
    [
        ("kleine-monster", "at least 4 cards", ["number", "4", 3], "options:\n  cards_to_win: 3\n"),
        ("kleine-monster", "at least 4 cards", ["except", "Player A", "in place of 4, it is", 3],
         "define:\n  needed(p): 3 if p == players[0] else cards_to_win\n"
         "remove: look.score.goal\n"),
        ("kleine-monster", "Miss",
         ["afterwards", "move cards", "the collection of the spot's owner", "the stock", 1,
          "every time"],
         "after:\n  miss(spot): |\n    if not spot.owner.collected.empty:"
         " move spot.owner.collected.top to stock\n"),
        ("kids-of-catan", "Follow “Put up buildings”",
         ["afterwards", "the roller takes another turn", "only if", "the die shows",
          "exactly", "3"],
         "after:\n  turn(roller): |\n    if die.face == 3: up_next = roller\n"),
        ("kids-of-catan", "Rob", ["except", "the last player", "this is left out"],
         "before:\n  rob(p): |\n    if p == last(players): return\n"),
        ("pig", "Stop and bank", ["only_if", "the amount at stake is", "at least", 10],
         "actions:\n  stop: {and_when: at_stake >= 10}\n"),
        ("pig", "Score", ["except", "Player B", "in place of 0 at first, it is", 20],
         "after:\n  setup: |\n    players[1].score = 20\n"),
        ("market-town", "Haggler", ["number", "cost 4", 5],
         "pieces:\n  cards: {changes: {haggler: {cost: 5}}}\n"),
        ("pig", "Die", ["face", "1", 6], "dice: {die: {faces: [6, 2, 3, 4, 5, 6]}}"),
        ("kids-of-catan", "Rob", ["leave_out"], "rules: {rob(p): return}"),
        ("kleine-monster", "Follow “Check win”", ["leave_out"],
         "replace: {collect: {old: check_win(p), new: null}}"),
        ("go", "Superko", ["setting", "on"], "options:\n  superko: true\n"),
    ],
)  # fmt: skip
def test_a_form_writes_a_short_variant(game, words, answers, written):
    text = varied(draft_of(game), words, *answers).text
    assert yaml.safe_load(text) == yaml.safe_load(heading(game) + written)


def test_a_line_in_the_middle_of_a_rule_gets_its_sequel_and_the_game_plays_it():
    draft = varied(
        draft_of("pig"), "If the pips are 1", "afterwards", "add", 5, "your score", "every time"
    )
    draft = varied(
        draft, "Add 5 to your score", "afterwards", "say", 'Poor "you" {x}', "every time"
    )
    game = rulekit.loads(draft.text)
    matches = (game.start(seed) for seed in range(40))
    bust = next(m for m in matches if m.play(0, "roll") or m.to_move == (1,))
    assert bust.view(0)["players"][0]["vars"]["score"] == 5
    assert "Poor “you” {x}" in [event["text"] for event in bust.events(0)]
    assert [s.text for item in items(draft) for s in item.sentences if s.by] == [
        "Add 5 to your score.",
        "Say: “Poor “you” {x}”.",
    ]


def test_an_exception_holds_wherever_the_rules_use_that_option():
    draft = varied(draft_of("pig"), "Target", "except", "Player B", "in place of 100, it is", 200)
    game = rulekit.loads(draft.text)
    for seed in range(6):
        match = game.start(seed)
        while not match.over:
            seat, moves = match.to_move[0], [*map(str, match.legal(match.to_move[0]))]
            is_bold = "roll" in moves and match.view(0)["vars"]["at_stake"] < 20 * seat
            match.play(seat, "roll" if is_bold else "stop")
            assert not match.broken_invariants()
        assert match.view(0)["players"][1]["vars"]["score"] >= 200
    assert not game.warnings


def test_a_form_keeps_the_files_comments_and_adds_to_what_is_there():
    more = '# Ours.\nafter:  # later\n  stop: |\n    # Cheer.\n    say "Hooray"\n\n# The end.\n'
    more += "options: {target: 50}  # short\n"
    draft = varied(
        draft_of("pig", more), "Stop and bank", "afterwards", "say", "Next", "every time"
    )
    draft = varied(draft, "Target", "number", "50", 30)
    assert draft.text == heading("pig") + more.replace(
        'Hooray"\n', 'Hooray"\n    say "Next"\n'
    ).replace("options: {target: 50}  # short\n", "options:  # short\n  target: 30\n")


@pytest.mark.parametrize(
    ("text", "path", "expected"),
    [
        ("a: 1  # one\nb: 2", ["a"], "a: 7  # one\nb: 2\n"),
        ("a:\n    x: 1\n# end\n", ["a", "y"], "a:\n    x: 1\n    y: 7\n# end\n"),
        ("a:\nb: 2\n", ["a", "y"], "a:\n  y: 7\nb: 2\n"),
        ("a: &v 1\nb: *v\nc: 3\n", ["b"], "a: &v 1\nb: 7\nc: 3\n"),
        (
            "rules:\n  turn(p): |\n    end\n\nb: 2\n",
            ["rules", "turn"],
            "rules:\n  turn(p): 7\n\nb: 2\n",
        ),
    ],
)
def test_a_value_is_set_in_place(text, path, expected):
    assert with_value(text, path, 7) == expected


def test_a_line_in_quotes_is_copied_as_it_reads():
    more = "rules: {play: 'repeat 2: say \"It''s over\"'}\n"
    draft = varied(draft_of("pig", more), "over", "only_if", "the amount at stake is", "at most", 3)
    lines = yaml.safe_load(draft.text)["rules"]["play"]
    assert lines == 'repeat 2:\n  if at_stake <= 3: say "It\'s over"\n'


def test_a_form_refuses_a_number_out_of_range_and_a_broken_file():
    with pytest.raises(BadRequest, match="from 1 to 9"):
        varied(draft_of("kleine-monster"), "Cards to win", "number", "4", 12)
    with pytest.raises(BadRequest, match="has an error"):
        forms_for(draft_of("pig", "rules: {play: oops}"), Subject(("rules", "play")))


def at_random(parts, luck):
    for part in parts:
        if isinstance(part, Pick):
            yield (at := luck.randrange(len(part.options)))
            yield from at_random(part.options[at].parts, luck)
        elif isinstance(part, Amount):
            yield min(max(part.value + 1, part.least), part.most)
        elif isinstance(part, Words):
            yield "Well: done #1"


def careless_house_rules(game, luck, rounds):
    """Gives what was refused."""
    draft = draft_of(game)
    for _ in range(rounds):
        item = luck.choice([item for item in items(draft) if item.sentences])
        chosen = Subject(item.path, luck.choice([None, *range(len(item.sentences))]))
        for form in luck.sample(forms := forms_for(draft, chosen), min(len(forms), 1)):
            try:
                draft = filled_in(draft, chosen, form.key, [*at_random(form.parts, luck)])
            except BadRequest as refusal:
                yield f"{game} {chosen} {form.key}: {refusal}"


@pytest.mark.parametrize("game", ["kleine-monster", "crazy-eights", "pig", "ludo"])
def test_forms_that_are_filled_in_at_random_one_after_another_give_sound_rules(game):
    assert [*careless_house_rules(game, Random(2), 8)] == []


def played(draft, seed=0):
    return rulekit.loads(draft.text).start(seed)


def moves(match, seat=0):
    return {str(move).split()[0] for move in match.legal(seat)}


def test_a_condition_is_loosened_and_loses_the_reason_that_no_longer_fits():
    draft = varied(draft_of("ludo"), "only if the die", "or_if", "the die shows", "exactly", "1")
    game = rulekit.loads(draft.text)
    assert {game.start(seed).view(0)["dice"]["die"] for seed in range(12)} == {1, 6}
    assert "a six" not in draft.text and not game.warnings


def test_an_action_waits_until_another_has_been_chosen_often_enough_in_each_turn():
    often = "how often you have chosen", "“roll”", "so far in this turn", "at least", 2
    draft = varied(draft_of("pig"), "Stop and bank", "only_if", *often)
    match, rolls, counts = played(draft), 0, set()
    for _ in range(60):
        (seat,) = match.to_move
        assert ("stop" in moves(match, seat)) == (rolls >= 2)
        counts.add(rolls)
        match.play(seat, "stop" if rolls >= 2 else "roll")
        rolls = rolls + 1 if match.to_move == (seat,) else 0
    assert counts == {0, 1, 2}


def test_a_word_is_changed_wherever_the_rules_name_it():
    draft = draft_of("crazy-eights")
    draft = varied(draft, "Card played", "word", "eight", "jack", "everywhere in the rules", at=0)
    source = yaml.safe_load(rulekit.loads(draft.text).source)
    assert "eight" not in str([source["rules"], source["define"]])
    assert "card.rank == jack" in source["rules"]["card_played(p, card)"]


RACE = """
rulekit: 1
name: Race
players: 2
vars: {last: {one_of: 0..5, start: 0}, total: {per: player, one_of: 0..10, start: 0}}
define: {stride: 5}
actions: {walk: {do: "last = stride\\nme.total += stride"}}
rules: {play: "repeat 2: players[0] must walk"}
payoff: {value: me.total, range: 0..10}
"""


def test_a_number_that_grows_gets_room_in_the_vars_and_the_result_that_it_goes_into():
    draft = service.Draft(Path("race.yaml"), RACE, CATALOGUE)
    match = played(varied(draft, "Stride", "number", "5", 8, at=0))
    for _ in range(2):
        match.play(0, "walk")
    assert match.payoffs == (16, 0)


def test_a_line_gives_way_to_another_only_sometimes():
    draft = draft_of("pig")
    for_b = "double", "the amount at stake", "only if", "you are", "Player B"
    draft = varied(draft, "Stop and bank", "instead", *for_b, at=0)
    assert yaml.safe_load(draft.text)["replace"]["stop"] == {
        "old": "me.score += at_stake",
        "new": "if me == players[1]: at_stake += at_stake\nelse: me.score += at_stake\n",
    }


def test_short_edits_turn_any_lines_into_any_others():
    luck = Random(1)

    def lines():
        depths = [0]
        for _ in range(luck.randrange(7)):
            depths.append(luck.randint(0, depths[-1] + 1))
        return "".join(f"{'  ' * depth}{luck.choice('abc')}\n" for depth in depths)

    for _ in range(300):
        old, new = lines(), lines()
        rule = from_data(old)
        for edit in edits_between(old, new):
            rule = spliced(rule, from_data(edit["old"]), from_data(edit["new"]), "rule")
        assert rule.text == new


def test_prose_that_a_house_rule_contradicts_is_said_to_be_of_the_plain_game():
    draft = varied(draft_of("kleine-monster"), "Cards to win", "number", "4", 3)
    assert service.english(draft).about.endswith(
        "to collect a card. In the plain game: The first with four cards wins."
    )
    assert [item.title for item in items(draft) if "plain game" in item.text] == []
    draft = varied(draft_of("pig"), "If the pips", "number", "1", 6)
    assert [item.title for item in items(draft) if "plain game" in item.text] == ["Roll"]
    assert "loses your stake" not in rulekit.loads(draft.text).source
    own = draft_of("pig", "actions: {roll: {doc: A 1 wins., do: win me}}")
    assert [item.title for item in items(own) if "plain game" in item.text] == []


def test_what_is_different_names_only_what_is_and_under_which_heading():
    def told(game, *answers):
        books = draft_of(game).rulebook, varied(draft_of(game), *answers).rulebook
        return {d["title"]: [line["state"] for line in d["lines"]] for d in differences(*books)}

    assert told("market-town", "Haggler", "number", "cost 4", 5) == {"Haggler": ["new"]}
    assert told("pairs", "A pair!", "leave_out") == {"Turn": ["same", "gone"]}


def test_a_player_misses_their_own_next_turn_and_only_that():
    for_b = "you miss a turn", "only if", "you are", "Player B"
    match, seats = played(varied(draft_of("pig"), "Stop and bank", "afterwards", *for_b)), ""
    while len(seats) < 60:
        (seat,) = match.to_move
        move = "stop" if "stop" in moves(match, seat) else "roll"
        seats += "ab"[seat].upper() if move == "stop" else "ab"[seat]
        match.play(seat, move)
    told = " ".join(event["text"] for event in match.events(0))
    assert 0 < told.count("Player B misses this turn.") in (seats.count("B"), seats.count("B") - 1)
    assert "Player A misses" not in told and "Bb" not in seats


def test_each_player_is_given_a_certain_piece_in_a_free_slot():
    wood = "move resources whose", "kind is", "wood", "the track", "that player's cart", 1
    draft = draft_of("kids-of-catan")
    match = played(varied(draft, "Setup", "afterwards", "for each player,", *wood, "every time"))
    carts = [zone["slots"] for zone in match.view(0)["zones"] if zone["name"] == "cart"]
    assert ["wood" in str(slot) for cart in carts for slot in cart] == [True, False, False] * 2


@pytest.mark.parametrize(
    ("words", "is_in_turn"),
    [("Setup", False), ("Follow “Take places”", False), ("Divide buildings", False),
     ("In each turn", True), ("Load carts", True), ("Build", True)],
)  # fmt: skip
def test_only_a_line_that_runs_in_a_turn_is_offered_what_needs_one(words, is_in_turn):
    draft = draft_of("kids-of-catan")
    (form,) = (f for f in forms_for(draft, subject(draft, words)) if f.key == "afterwards")
    offered = " ".join(option.words for option in form.parts[1].options)
    assert ("another turn" in offered) == is_in_turn and "the current player" not in offered


def test_a_move_that_was_forced_can_give_way_to_another():
    answers = "one may pass, and must then", "“move”", "every time"
    match = played(varied(draft_of("checkers"), "If the player can “jump”", "instead", *answers))
    for seat, move in enumerate(("move c3 d4", "move f6 e5")):
        match.play(seat, move)
    assert moves(match) == {"jump", "pass"}
    match.play(0, "pass")
    assert moves(match) == {"move"}


def test_a_rule_that_is_no_longer_followed_is_said_to_be_so_and_not_reworded():
    old = draft_of("kleine-monster")
    new = varied(old, "follow “Miss”", "instead", "the next player misses a turn", "every time")
    found = differences(old.rulebook, new.rulebook, old.checked.run - new.checked.run)
    assert {each["title"]: each["lines"][-1]["text"] for each in found} == {
        "Miss": "This never happens any more.",
        "Uncover": "Otherwise, the player who is up next misses a turn.",
    }
