import pytest
from attrs import frozen

import areagame as ag
from areagame import kit
from areagame.testing import check, position
from tests.kit.games import game_of, table_with

SPACES = {"Broken": 0, "Shaken": 1, "Steady": 4}
TRACK = {"morale": {"start": 5, "high": 6, "spaces": SPACES}}


@frozen(kw_only=True)
class Event(kit.Card):
    harm: int


def test_a_track_stops_at_its_ends_and_triggers_each_space_that_it_enters():
    entered = []
    morale = kit.Track("morale", rule="4", on={name: lambda ctx, name=name: entered.append(name) for name in SPACES})
    ctx = table_with(morale, data=TRACK)

    assert [morale.move(ctx, by) for by in (3, 1, -9)] == [1, 0, -6]
    assert entered == ["Shaken", "Broken"]
    assert [str(event) for event in ctx.events] == [
        "4  Morale up 1, to 6 (Steady).",
        "4  Morale down 6, to 0 (Broken).",
    ]


def test_every_track_stands_beside_the_turn():
    tracks = kit.Track("morale", rule="4"), kit.Track("war-chest", rule="4")
    ctx = table_with(*tracks, data=TRACK | {"war-chest": {"start": 2, "high": 9}})
    tracks[1].move(ctx, 1)

    assert ctx.rules.display.clock(ctx) == "morale 5, war chest 3"


def test_a_house_rule_reaches_a_piece_and_its_summary_but_the_authors_own_summary_holds():
    morale = kit.Track("morale", rule="4")
    ctx = position(game_of(morale, data=TRACK), rules=[{"morale": {"start": 2}}])

    assert (morale.value(ctx), morale.space(ctx)) == (2, "Shaken")
    assert "starts at 2" in ctx.rules.index["4"]
    assert table_with(morale, data=TRACK, rules={"4": "Mine."}).rules.index["4"] == "Mine."


def test_a_variant_wraps_one_piece_and_adds_another_of_its_kind():
    morale, food = kit.Track("morale", rule="4"), kit.Track("food", rule="5")
    doubled = [ag.wrap(morale.move, lambda inner, ctx, by: inner(ctx, 2 * by))]
    declared = {"of": "trial", "components": {"food": {"start": 5, "high": 5}}, "procedures": doubled}
    variant = eval('ag.Variant("hard", "Hard.", **declared)', {"ag": ag, "declared": declared, "a": morale, "b": food})
    ctx = position(game_of(morale, data=TRACK), variants=[variant])

    assert (morale.move(ctx, -1), food.move(ctx, -1)) == (-2, -1)


def test_a_piece_that_the_game_has_not_named_says_so():
    with pytest.raises(ag.PluginError, match="<Track morale> is no part of this game"):
        kit.Track("morale", rule="4").value(table_with(data={}))


@pytest.mark.parametrize(
    ("piece", "section", "complaint"),
    [
        (kit.Track("it", rule="1"), None, "it lacks it"),
        (kit.Track("it", rule="1"), {"start": 9, "high": 6}, "it.start: 9 is off the track"),
        (kit.Track("it", rule="1", on={"End": print}), {"start": 1, "high": 6}, 'it.spaces: it lacks "End"'),
        (kit.Deck("it", Event, rule="1"), {"cards": {"raid": {}}}, "it.cards.raid: it lacks harm"),
        (kit.Cup("it", rule="1"), {"chits": {"guard": {"side": "rde"}}}, 'it.chits.guard.side: there is no side "rde"'),
        (kit.Impulses("it", rule="1"), {"sunset": "two"}, 'it.sunset: "two" does not name dice'),
        (kit.ActionPoints("it", rule="1"), {"points": -1}, "it.points: it must be at least 0"),
        (kit.VictoryLevels("it", list, rule="1"), {"last-turn": 1, "levels": {"A": {"at-least": 1}}}, "it.levels: "),
    ],
)
def test_a_wrong_section_is_refused_on_loading_by_its_key(piece, section, complaint):
    with pytest.raises(ag.AreagameError, match=complaint):
        table_with(piece, data={"it": section} if section else {})


@pytest.mark.parametrize(("reshuffle", "last"), [(True, {"raid", "storm"}), (False, {None})])
def test_a_deck_is_drawn_by_epochs_and_then_reshuffled_without_its_spent_cards(reshuffle, last):
    cards = {"storm": {"harm": 3, "epoch": 2}, "raid": {"harm": 1}, "omen": {"harm": 2, "once": True}}
    deck = kit.Deck("events", Event, rule="2")
    ctx = table_with(deck, data={"events": {"cards": cards, "reshuffle": reshuffle}})

    assert {deck.draw(ctx).harm for _ in range(2)} == {1, 2}
    assert (deck.epoch(ctx), deck.left(ctx), deck.draw(ctx).name, deck.epoch(ctx)) == (1, 1, "Storm", 2)
    assert {getattr(deck.draw(ctx), "id", None) for _ in range(6)} == last


def card_game():
    hand = kit.Hand("hand", kit.Deck("deck", rule="1"), rule="2")

    async def play(ctx):
        for side in ("red", "blue"):
            await hand.play(ctx, side, or_pass="Keep them")
            hand.refill(ctx, side)

    data = {"deck": {"cards": {f"card-{n}": {} for n in range(7)}}, "hand": {"size": {"red": 2, "blue": 3}}}
    return hand, game_of(hand, data=data, phases=[ag.Phase("play", "Play", "2", play)])


def test_a_hand_is_secret_and_is_dealt_anew_from_the_cards_unseen():
    hand, scenario = card_game()
    view = ag.new_game(scenario, seed=1).view("red")
    mine = {card.id for card in hand.cards(view, "red")}
    dealt = [{card.id for card in hand.cards(view.imagine(seed).view("blue"), "blue")} for seed in range(12)]

    assert (len(mine), hand.cards(view, "blue")) == (2, [])
    assert "3 unseen" in str(view)
    assert {len(each) for each in dealt} == {3}
    assert set.union(*dealt) == {f"card-{n}" for n in range(7)} - mine


def test_a_game_of_cards_passes_the_check(tmp_path):
    assert check(card_game()[1], games=3, saves=tmp_path).decisions


def test_a_correction_cannot_make_a_card_that_is_not_printed():
    game = ag.new_game(card_game()[1], seed=1)

    with pytest.raises(ag.AreagameError, match='too few of the card "joker"'):
        game.correct("parts.decks.piles.deck.discards", ["joker"])


def test_a_cup_activates_each_chit_that_is_due_and_is_then_refilled():
    cup, pulled = kit.Cup("cup", rule="3"), []

    async def activate(ctx, chit):
        pulled.append((ctx.turn, chit.id))

    data = {"cup": {"chits": {"guard": {"side": "red", "count": 2}, "reserve": {"turn": 3}}}}
    ag.new_game(game_of(cup, data=data, phases=[cup.phase("Activation", activate)]))

    assert sorted(pulled) == sorted([(turn, "guard") for turn in (1, 2, 3)] * 2 + [(3, "reserve")])


def test_a_pieces_sheet_leaves_the_games_own_units_listed():
    def add(ctx):
        ctx.add(ag.Unit(id="scout", name="Scout", side="red", place="B2"))

    view = ag.new_game(
        game_of(kit.Track("morale", rule="4"), data=TRACK, setup=[ag.Phase("add", "Add", "0", add)])
    ).view("red")

    assert "Scout red B2" in " ".join(str(view).split())
    assert ("Morale" in str(view), "Tracks" in str(view)) == (True, False)
