"""The hooks that make the game known to areagame."""

from collections.abc import Callable, Iterable
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

from areagame import (
    About,
    Box,
    Components,
    Display,
    Doctrine,
    Option,
    Order,
    Phase,
    Position,
    Side,
    Table,
    Victory,
    View,
    hookimpl,
)
from areagame.boards import Tabletop
from areagame_iron_coast import _display
from areagame_iron_coast._components import BRITISH, GERMAN, IronCoast
from areagame_iron_coast._players.orders import orders
from areagame_iron_coast._players.standard import standard
from areagame_iron_coast._rules import (
    activation,
    commandos,
    demolition,
    germans,
    invariants,
    landing,
    reinforcement,
    shooting,
    victory,
)
from areagame_iron_coast._state import Activation, Commando, Defender, Fixture, Raid

_FILES = files("areagame_iron_coast")


@hookimpl
def areagame_about() -> About:
    description = "A solitaire miniatures game: twelve commando units raid the St. Nazaire docks on a 6 by 4 ft table."
    return About("iron-coast", description, title="Attack on the Iron Coast")


@hookimpl
def areagame_components() -> Box:
    return Box(IronCoast, _FILES / "data")


@hookimpl
def areagame_rules() -> Traversable:
    return _FILES / "rules.toml"


@hookimpl
def areagame_sides() -> list[Side]:
    return [Side(BRITISH), Side(GERMAN, automated=True)]


@hookimpl
def areagame_board(components: Components) -> Tabletop:
    return Tabletop(components(IronCoast).board)


@hookimpl
def areagame_state() -> dict[str, type]:
    return {"commando": Commando, "defender": Defender, "fixture": Fixture, "raid": Raid, "activation": Activation}


@hookimpl
def areagame_setup() -> list[Phase]:
    return [Phase("set-up", "Set-up", "1.1", landing.set_up)]


@hookimpl
def areagame_phases() -> list[Phase]:
    return [
        Phase("landing", "Landing", "2.1", landing.land),
        Phase("commandos", "Commandos", "3.1", commandos.commando_turn),
        Phase("germans", "Germans", "8.1", germans.german_turn),
        Phase("reinforcement", "Reinforcement", "9.1", reinforcement.reinforce),
    ]


@hookimpl
def areagame_closing() -> list[Phase]:
    return [Phase("reckoning", "Reckoning", "11.1", victory.close_raid)]


@hookimpl
def areagame_tables() -> list[Table[Any]]:
    return [
        landing.LANDING,
        activation.ACTIVATION,
        shooting.SOFT_TARGET,
        shooting.HARD_TARGET,
        demolition.DEMOLITION,
        reinforcement.REINFORCEMENT_POINT,
        reinforcement.REINFORCEMENT_KIND,
    ]


@hookimpl
def areagame_doctrines() -> list[Doctrine[Any, Any]]:
    return [germans.GERMAN_ADVANCE, germans.GERMAN_FIRE]


@hookimpl
def areagame_result(components: Components) -> Victory:
    last_turn = components(IronCoast).parameters.last_turn
    return Victory(last_turn, victory.score, victory.winner, victory.raid_ends, victory.measures)


@hookimpl
def areagame_invariants() -> list[Callable[[Position], Iterable[str]]]:
    return [invariants.pieces_are_sound, invariants.records_agree]


@hookimpl
def areagame_display() -> Display:
    return Display(
        shapes=_display.overlays,
        markers=_display.markers,
        counter=_display.counter,
        sheets=_display.sheets,
        why_not=_display.why_not,
    )


@hookimpl
def areagame_players() -> dict[str, Callable[[View], Option[Any] | str]]:
    return {"standard": standard}


@hookimpl
def areagame_orders() -> Callable[[View], Iterable[Order]]:
    return orders
