"""The declaration of the game: the base game, with the raid on top when that is the battle."""

from collections.abc import Callable
from importlib.resources import files
from typing import TypeVar

from areagame import Box, Components, Phase, Reader, Scenario, Side, Victory
from areagame_memoir44._board import Battlefield
from areagame_memoir44._components import Memoir
from areagame_memoir44._display import DISPLAY
from areagame_memoir44._m44 import reader
from areagame_memoir44._players import raiders, standard
from areagame_memoir44._raid import changes
from areagame_memoir44._raid import display as raid_display
from areagame_memoir44._raid import victory as raid_victory
from areagame_memoir44._raid.invariants import raid_is_sound
from areagame_memoir44._raid.state import Raid
from areagame_memoir44._raid_plan import BRITISH
from areagame_memoir44._rules import deck, setup, turn, victory
from areagame_memoir44._rules.invariants import cards_add_up, units_are_sound, works_are_on_the_board
from areagame_memoir44._state import Cards, Command, Medals, Troop, Works

T = TypeVar("T")
_FILES = files("areagame_memoir44")
_SET_UP = Phase("set-up", "Set-up", "1.1", setup.set_up)


def _either(base: T, raid: T) -> Callable[[Components], T]:
    return lambda components: raid if components(Memoir).is_raid else base


def _sides(components: Components) -> list[Side]:
    box = components(Memoir)
    return [Side(side, scored=side == BRITISH or not box.is_raid) for side in box.battle.armies]


def _victory(components: Components) -> Victory:
    box = components(Memoir)
    rules = raid_victory if box.is_raid else victory
    return Victory(
        box.battle.last_turn, rules.score, rules.winner, rules.ends, rules.measures, rules.RULES, rules.objectives
    )


MEMOIR = Scenario(
    "memoir44",
    "The card-driven hex game for two: Operation Chariot, or any base-game scenario from a .m44 file.",
    title="Memoir '44",
    components=Box(Memoir, _FILES / "data"),
    readers=[Reader(".m44", reader.read)],
    rules=_either(_FILES / "rules" / "base.toml", _FILES / "rules"),
    sides=_sides,
    board=lambda components: Battlefield(components(Memoir).board),
    state=[Troop, Cards, Command, Works, Medals, Raid],
    setup=_either([_SET_UP], [_SET_UP, *changes.SETUP]),
    phases=lambda components: turn.phases(components(Memoir).battle),
    closing=_either([], changes.CLOSING),
    procedures=_either([], changes.wrappings() + raiders.wrappings()),
    victory=_victory,
    secrets=deck.deal_anew,
    invariants=_either(
        [units_are_sound, cards_add_up, works_are_on_the_board], [raid_is_sound, cards_add_up, works_are_on_the_board]
    ),
    display=_either(DISPLAY, raid_display.display()),
    players={"standard": standard.standard},
)
