"""The declaration of the game: the base game, the special rules that the battle has, and the raid if that is it."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TypeVar

from areagame import Box, Components, Phase, Position, Reader, Scenario, Side, Variant, Victory, Wrapping
from areagame_memoir44 import _display
from areagame_memoir44._board import Battlefield
from areagame_memoir44._components import Memoir
from areagame_memoir44._files import FILES, document, named_rule
from areagame_memoir44._m44 import reader
from areagame_memoir44._players import objectives, raiders, standard
from areagame_memoir44._raid import changes
from areagame_memoir44._raid import display as raid_display
from areagame_memoir44._raid import victory as raid_victory
from areagame_memoir44._raid.state import Raid, raid_is_sound
from areagame_memoir44._raid_plan import BRITISH
from areagame_memoir44._rules import deck, setup, turn, victory
from areagame_memoir44._rules.invariants import cards_add_up, units_are_sound, works_are_on_the_board
from areagame_memoir44._special.in_force import in_force, specials_are_sound, summaries
from areagame_memoir44._special.rule import Specials
from areagame_memoir44._state import Cards, Command, Medals, Troop, Works

T = TypeVar("T")


def _of_box(make: Callable[[Memoir], T]) -> Callable[[Components], T]:
    return lambda components: make(components(Memoir))


def _index(box: Memoir) -> dict[str, str]:
    special = {rule.id: summary for rule, summary in summaries(box)}
    return document("rules/base.toml") | (document("rules/raid.toml") if box.is_raid else {}) | special


def _board(box: Memoir) -> Battlefield:
    goals = [each.hexes for each in box.battle.objectives.values() if not each.name]
    goals += [own.exits for own in box.special.sides]
    return Battlefield(box.board, None if box.is_raid else {place for hexes in goals for place in hexes})


def _set_up(box: Memoir) -> list[Phase]:
    special = [phase for rule in in_force(box) for phase in rule.setup]
    return [Phase("set-up", "Set-up", "1.1", setup.set_up), *changes.SETUP * box.is_raid, *special]


def _procedures(box: Memoir) -> list[Wrapping]:
    own = changes.wrappings() + raiders.wrappings() if box.is_raid else objectives.wrappings(box)
    return own + [each for rule in in_force(box) for each in rule.wrappings]


def _invariants(box: Memoir) -> list[Callable[[Position], Iterator[str]]]:
    units = raid_is_sound if box.is_raid else units_are_sound
    return [units, cards_add_up, works_are_on_the_board, partial(specials_are_sound, in_force(box))]


def _victory(box: Memoir) -> Victory:
    rules = raid_victory if box.is_raid else victory
    return Victory(
        box.battle.last_turn, rules.score, rules.winner, rules.ends, rules.measures, rules.RULES, rules.objectives
    )


MEMOIR = Scenario(
    "memoir44",
    "The card-driven hex game for two: Operation Chariot, or a battle from a .m44 file.",
    title="Memoir '44",
    components=Box(Memoir, FILES / "data"),
    readers=[Reader(".m44", reader.read)],
    rules=_of_box(_index),
    sides=_of_box(lambda box: [Side(side, scored=side == BRITISH or not box.is_raid) for side in box.battle.armies]),
    board=_of_box(_board),
    state=[Troop, Cards, Command, Works, Medals, Raid, Specials],
    setup=_of_box(_set_up),
    phases=_of_box(lambda box: turn.phases(box.battle)),
    closing=_of_box(lambda box: changes.CLOSING * box.is_raid),
    procedures=_of_box(_procedures),
    victory=_of_box(_victory),
    secrets=deck.deal_anew,
    invariants=_of_box(_invariants),
    display=_of_box(lambda box: raid_display.display(box) if box.is_raid else _display.display(box)),
    players={"standard": standard.standard, "expert": Path(__file__).with_name("expert.toml")},
)

# A variant is found by having a name beside its scenario.
for _id, _rule in document("named-rules.toml").items():
    globals()[_id] = Variant(_id, _rule["description"], of=MEMOIR.id, components=named_rule(_id))
