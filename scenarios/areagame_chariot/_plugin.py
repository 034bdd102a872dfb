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
from areagame.boards import Tabletop
from areagame_chariot import _display
from areagame_chariot._components import BRITISH, GERMAN, Chariot
from areagame_chariot._players.german import DOCTRINES
from areagame_chariot._players.hiding import hiding
from areagame_chariot._players.orders import orders
from areagame_chariot._players.standard import standard
from areagame_chariot._rules import (
    activation,
    arrivals,
    casualties,
    demolition,
    escape,
    harbour,
    initiative,
    invariants,
    mustering,
    victory,
)
from areagame_chariot._state import Activation, Commando, Infantry, Plans, Raid, Toll, Vehicle

_FILES = files("areagame_chariot")


@hookimpl
def areagame_about() -> About:
    description = "A skirmish for two, figure by figure: commandos slip past hidden sentries to blow up four targets."
    return About("chariot", description, title="Operation Chariot")


@hookimpl
def areagame_components() -> Box:
    return Box(Chariot, _FILES / "data")


@hookimpl
def areagame_rules() -> Traversable:
    return _FILES / "rules.toml"


@hookimpl
def areagame_sides() -> list[Side]:
    return [Side(BRITISH), Side(GERMAN)]


@hookimpl
def areagame_board(components: Components) -> Tabletop:
    return Tabletop(components(Chariot).board)


@hookimpl
def areagame_state() -> dict[str, type]:
    units = {"commando": Commando, "infantry": Infantry, "vehicle": Vehicle}
    return {**units, "raid": Raid, "plans": Plans, "toll": Toll, "activation": Activation}


@hookimpl
def areagame_setup() -> list[Phase]:
    return [
        Phase("muster", "The squads", "2.1", mustering.muster_commandos),
        Phase("primaries", "Primary targets", "2.3", mustering.assign_primaries),
        Phase("garrison", "The garrison", "3.1", mustering.muster_sentries),
        Phase("sentries", "Posting the sentries", "3.1", mustering.post_sentries),
    ]


@hookimpl
def areagame_phases() -> list[Phase]:
    return [
        Phase("landing", "Commandos land", "2.4", arrivals.land_commandos),
        Phase("stosstruppen", "Stosstruppen arrive", "3.4", arrivals.raise_stosstruppen),
        Phase("brigade", "The 679th arrives", "3.5", arrivals.bring_on_brigade),
        Phase("first-aid", "First aid", "5.4", casualties.first_aid),
        Phase("initiative", "Initiative", "1.2", initiative.roll_initiative),
        Phase("searchlight", "Searchlight", "7.3", harbour.sweep),
        Phase("first-side", "First side", "4.1", activation.first_side_acts),
        Phase("second-side", "Second side", "4.1", activation.second_side_acts),
        Phase("demolitions", "Demolitions", "8.3", demolition.demolitions),
        Phase("end-of-turn", "End of the turn", "1.1", initiative.end_turn),
    ]


@hookimpl
def areagame_closing() -> list[Phase]:
    return [Phase("escape", "Escape", "9.2", escape.reckon), Phase("score", "Victory points", "9.4", victory.announce)]


@hookimpl
def areagame_tables() -> list[Table[Any]]:
    return [
        mustering.ARRIVAL,
        arrivals.HOT_SPOT,
        arrivals.STOSSTRUPPEN,
        casualties.FIRST_AID,
        harbour.SEARCHLIGHT,
        demolition.DEMOLITION,
        escape.EVASION,
        escape.REFUGE,
    ]


@hookimpl
def areagame_doctrines() -> Iterable[Doctrine[Any, Any]]:
    return DOCTRINES


@hookimpl
def areagame_result(components: Components) -> Victory:
    last_turn = components(Chariot).parameters.last_turn
    return Victory(last_turn, victory.score, victory.winner, victory.raid_ends, victory.measures)


@hookimpl
def areagame_secrets() -> Callable[[Context, str | None], None]:
    return mustering.deal_secrets


@hookimpl
def areagame_invariants() -> list[Callable[[Position], Iterable[str]]]:
    return [
        invariants.pieces_are_sound,
        invariants.squads_are_accounted_for,
        invariants.secrets_are_sound,
        invariants.records_agree,
    ]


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
    return {"standard": standard, "hiding": hiding}


@hookimpl
def areagame_orders() -> Callable[[View], Iterable[Order]]:
    return orders
