"""The hooks that make the game known to areagame."""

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
    Order,
    Phase,
    Player,
    Position,
    Side,
    Table,
    Victory,
    View,
    hookimpl,
)
from areagame.boards import HexBoard
from areagame_night_drop import _display
from areagame_night_drop._components import AMERICAN, GERMAN, NightDrop
from areagame_night_drop._players import tactics
from areagame_night_drop._players.orders import orders
from areagame_night_drop._players.standard import standard
from areagame_night_drop._rules import actions, counterattack, invariants, night, paradrop, rounds, victory
from areagame_night_drop._state import Activation, Counterattack, Round, Squad, Tally, Town, Vehicle

_FILES = files("areagame_night_drop")


@hookimpl
def areagame_about() -> About:
    description = "A Tide of Iron scenario for two: paratroops scatter over Sainte-Mère-Église before dawn on D-Day."
    return About("night-drop", description, title="Night Drop")


@hookimpl
def areagame_components() -> Box:
    return Box(NightDrop, _FILES / "data")


@hookimpl
def areagame_rules() -> Traversable:
    return _FILES / "rules.toml"


@hookimpl
def areagame_sides() -> list[Side]:
    return [Side(AMERICAN), Side(GERMAN)]


@hookimpl
def areagame_board(components: Components) -> HexBoard:
    return HexBoard(components(NightDrop).board)


@hookimpl
def areagame_state() -> dict[str, type]:
    return {
        "squad": Squad,
        "vehicle": Vehicle,
        "town": Town,
        "round": Round,
        "activation": Activation,
        "counterattack": Counterattack,
        "tally": Tally,
    }


@hookimpl
def areagame_setup() -> list[Phase]:
    return [
        Phase("muster", "Muster", "1.1", paradrop.muster),
        Phase("german-set-up", "German set-up", "1.1", paradrop.set_up_germans),
        Phase("drop-zone", "Drop zone", "1.2", paradrop.place_marker),
        Phase("fires", "Fires", "1.3", paradrop.start_fires),
        Phase("drop", "Paradrop", "1.4", paradrop.drop),
        Phase("first-watch", "Op fire placement", "6.5", rounds.place_op_fire),
    ]


@hookimpl
def areagame_phases() -> list[Phase]:
    return [
        Phase("lost-squads", "Lost squads", "1.7", paradrop.seek_bearings),
        Phase("action", "Action Phase", "6.1", rounds.action_phase),
        Phase("command", "Command Phase", "6.2", rounds.command_phase),
        Phase("status", "Status Phase", "6.4", rounds.status_phase),
        Phase("tokens", "Counterattack tokens", "5.1", counterattack.place_tokens),
        Phase("burn-out", "Fires die down", "4.2", night.burn_out),
    ]


@hookimpl
def areagame_tables() -> list[Table[Any]]:
    return [paradrop.FIRE, paradrop.DRIFT, paradrop.LANDING, paradrop.LOST_SQUAD, actions.MEDIC]


@hookimpl
def areagame_doctrines() -> list[Doctrine[Any, Any]]:
    return [tactics.NEXT_UNIT, tactics.ACTION, tactics.MANOEUVRE, tactics.OP_FIRE, tactics.PURCHASE, tactics.REFUGE]


@hookimpl
def areagame_result(components: Components) -> Victory:
    return Victory(components(NightDrop).parameters.rounds, victory.score, victory.winner, measures=victory.measures)


@hookimpl
def areagame_secrets() -> Callable[[Context, str | None], None]:
    return counterattack.deal_token


@hookimpl
def areagame_invariants() -> list[Callable[[Position], Iterable[str]]]:
    return [invariants.units_are_sound, invariants.hexes_are_sound, invariants.records_agree]


@hookimpl
def areagame_display() -> Display:
    return Display(
        clock=_display.clock,
        art=_display.art,
        shapes=_display.shapes,
        markers=_display.markers,
        counter=_display.counter,
        sheets=_display.sheets,
        why_not=_display.why_not,
    )


@hookimpl
def areagame_players() -> dict[str, Player]:
    return {"standard": standard}


@hookimpl
def areagame_orders() -> Callable[[View], Iterable[Order]]:
    return orders
