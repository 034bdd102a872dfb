"""A plugin's guide."""

import pytest

import areagame
from tests.session.sessions import RIDGE


def guided(*guides):
    variants = [
        areagame.Variant(f"guide-{number}", "Teaches.", of="ridge", display=areagame.Display(guide=guide))
        for number, guide in enumerate(guides)
    ]
    return areagame.new_game(RIDGE, 1, variants=variants, rules=[{"parameters": {"last-turn": 4}}])


def test_guides_add_up_and_quote_the_components_in_use():
    first = {"turn": "round", "good-rolls": "low", "terms": {"MF": "Movement.", "dawn": "Soon."}}
    game = guided(first, {"terms": {"dawn": "After round {parameters.last-turn}."}})
    assert game.rules.guide.terms == {"MF": "Movement.", "dawn": "After round 4."}
    assert (game.rules.guide.turn, game.rules.guide.good_rolls) == ("round", "low")


def test_a_misspelt_key_of_a_guide_is_named():
    with pytest.raises(areagame.AreagameError, match=r'guide-0: term: .*"terms"'):
        guided({"term": {}})
