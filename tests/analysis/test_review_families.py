"""How a card is judged beside its like. What a bot learns varies, so the figures are given."""

import pytest

from rulekit.analysis.reviews.estimates import Estimate
from rulekit.analysis.reviews.families import Family
from rulekit.analysis.reviews.power import Power
from rulekit.analysis.reviews.subjects import Subject
from rulekit.engine.policies import Bar

RISK = 0.01


def card(name, effect, *, cost=0, taken=0.2, waits=0):
    figures = (Estimate(value, 0.002, 5_000) for value in (effect, cost))
    subject = Subject("keep", name, Bar(1), 0, "cards")
    return Power(subject, *figures, taken, 9_000, 9 * taken, 9 * taken, 0, False, 0, waits)


def plain_cards(effect=0.03, waits=0):
    return [card(f"plain {n}", effect, waits=waits) for n in range(9)]


def dominant(cards):
    family = Family(cards, 0.5)
    return [each.subject.choice for each in cards if family.is_dominant(each, RISK)]


@pytest.mark.parametrize(("harm", "is_useless"), [(0.14, False), (0.25, True)])
def test_a_shunned_card_must_do_more_harm_than_one_that_is_taken_in_its_place(harm, is_useless):
    egg = card("egg", 0, cost=harm, taken=0.02)
    cards = [card("jam", 0.3, taken=0.6), card("pie", 0.005, cost=0.12, taken=0.12), egg]
    assert Family(cards, 0.5).is_shunned_for_cause(egg, RISK) is is_useless


@pytest.mark.parametrize(("second", "named"), [(0.06, ["spell"]), (0.098, [])])
def test_a_card_that_is_seldom_taken_is_dominant_if_it_beats_all_others(second, named):
    assert dominant([card("spell", 0.1), card("giant", second), *plain_cards()]) == named


def test_what_is_left_for_later_is_neither_dominant_nor_a_rival():
    cards = [card("farm", 0.2, waits=0.4), card("lender", 0.12), *plain_cards()]
    assert dominant(cards) == ["lender"]


def test_a_card_is_not_spared_for_waiting_as_long_as_the_others():
    assert dominant([card("smash", 0.3, waits=0.25), *plain_cards(waits=0.2)]) == ["smash"]


def test_cards_that_are_hardly_taken_do_not_set_the_usual_wait():
    shunned = [card(f"odd {n}", 0.03, taken=0.02, waits=0.4) for n in range(9)]
    assert dominant([card("farm", 0.2, waits=0.4), *plain_cards(), *shunned]) == []


@pytest.mark.parametrize(("usual", "is_dead"), [(0.03, True), (0.006, False)])
def test_a_card_is_dead_weight_only_beside_others_that_matter(usual, is_dead):
    dud = card("dud", -0.004)
    assert Family([dud, *plain_cards(usual)], 0.5).is_dead_weight(dud, RISK) is is_dead
