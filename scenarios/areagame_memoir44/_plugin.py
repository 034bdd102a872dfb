"""The hooks that make the game known to areagame: the base game's, with the raid's on top when it is the battle."""

from collections.abc import Callable, Iterable
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

from areagame import (
    About,
    Box,
    Components,
    Context,
    Display,
    Doctrine,
    Option,
    Phase,
    Position,
    Reader,
    Side,
    Victory,
    View,
    Wrapping,
    hookimpl,
)
from areagame_memoir44 import _display
from areagame_memoir44._board import Battlefield
from areagame_memoir44._components import Memoir
from areagame_memoir44._m44 import reader
from areagame_memoir44._players import doctrines, raiders, standard
from areagame_memoir44._raid import display as raid_display
from areagame_memoir44._raid import hooks as raid
from areagame_memoir44._raid.components import BRITISH
from areagame_memoir44._raid.state import Raid
from areagame_memoir44._rules import deck, invariants, setup, turn, victory
from areagame_memoir44._state import Cards, Command, Medals, Troop, Works

_FILES = files("areagame_memoir44")


@hookimpl
def areagame_about() -> About:
    description = "The card-driven hex game for two: Operation Chariot, or any base-game scenario from a .m44 file."
    return About("memoir44", description, title="Memoir '44")


@hookimpl
def areagame_components() -> Box:
    return Box(Memoir, _FILES / "data")


@hookimpl
def areagame_readers() -> list[Reader]:
    return [Reader(".m44", reader.read)]


@hookimpl
def areagame_rules(components: Components) -> Traversable:
    return _FILES / "rules" if components(Memoir).is_raid else _FILES / "rules" / "base.toml"


@hookimpl
def areagame_sides(components: Components) -> list[Side]:
    box = components(Memoir)
    return [Side(side, scored=side == BRITISH or not box.is_raid) for side in box.battle.armies]


@hookimpl
def areagame_board(components: Components) -> Battlefield:
    return Battlefield(components(Memoir).board)


@hookimpl
def areagame_state() -> dict[str, type]:
    return {"troop": Troop, "cards": Cards, "command": Command, "works": Works, "medals": Medals, "raid": Raid}


@hookimpl
def areagame_setup(components: Components) -> list[Phase]:
    return [Phase("set-up", "Set-up", "1.1", setup.set_up), *(raid.SETUP if components(Memoir).is_raid else [])]


@hookimpl
def areagame_phases(components: Components) -> list[Phase]:
    return turn.phases(components(Memoir).battle)


@hookimpl
def areagame_closing(components: Components) -> list[Phase]:
    return raid.CLOSING if components(Memoir).is_raid else []


@hookimpl
def areagame_doctrines() -> list[Doctrine[Any, Any]]:
    return list(doctrines.ALL)


@hookimpl
def areagame_procedures(components: Components) -> list[Wrapping]:
    return raid.wrappings() + raiders.wrappings() if components(Memoir).is_raid else []


@hookimpl
def areagame_result(components: Components) -> Victory:
    box = components(Memoir)
    if box.is_raid:
        return raid.result(box.battle.last_turn)
    return Victory(box.battle.last_turn, victory.score, victory.winner, victory.battle_ends, victory.measures)


@hookimpl
def areagame_secrets() -> Callable[[Context, str | None], None]:
    return deck.deal_anew


@hookimpl
def areagame_invariants(components: Components) -> list[Callable[[Position], Iterable[str]]]:
    units = raid.raid_is_sound if components(Memoir).is_raid else invariants.units_are_sound
    return [units, invariants.cards_add_up, invariants.works_are_on_the_board]


@hookimpl
def areagame_display(components: Components) -> Display:
    if components(Memoir).is_raid:
        return raid_display.display()
    return Display(
        _display.clock, _display.art, None, _display.markers, _display.counter, _display.sheets, _display.why_not
    )


@hookimpl
def areagame_players() -> dict[str, Callable[[View], Option[Any] | str]]:
    return {"standard": standard.standard}
