"""The declaration that makes the game known to areagame."""

from importlib.resources import files
from pathlib import Path

from areagame import Box, Display, Phase, Scenario, kit
from areagame.boards import Tabletop
from areagame_chariot import _display
from areagame_chariot._components import BRITISH, GERMAN, Chariot
from areagame_chariot._players.orders import orders
from areagame_chariot._players.standard import hiding, standard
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

CHARIOT = Scenario(
    "chariot",
    "A skirmish for two, figure by figure: commandos slip past hidden sentries to blow up four targets.",
    title="Operation Chariot",
    components=Box(Chariot, files("areagame_chariot") / "data"),
    rules=files("areagame_chariot") / "rules.toml",
    sides=[BRITISH, GERMAN],
    board=Tabletop,
    state=[Commando, Infantry, Vehicle, Raid, Plans, Toll, Activation],
    setup=[
        Phase("muster", "The squads", "2.1", mustering.muster_commandos),
        Phase("primaries", "Primary targets", "2.3", mustering.assign_primaries),
        Phase("garrison", "The garrison", "3.1", mustering.muster_sentries),
        Phase("sentries", "Posting the sentries", "3.1", mustering.post_sentries),
    ],
    phases=[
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
    ],
    closing=[
        Phase("escape", "Escape", "9.2", escape.reckon),
        Phase("score", "Victory points", "9.4", victory.announce),
    ],
    victory=victory.conditions,
    secrets=mustering.deal_secrets,
    invariants=[
        invariants.pieces_are_sound,
        invariants.squads_are_accounted_for,
        invariants.secrets_are_sound,
        invariants.records_agree,
    ],
    display=Display(
        clock=_display.clock,
        art=_display.art,
        shapes=_display.shapes,
        markers=_display.markers,
        counter=_display.counter,
        sheets=_display.sheets,
        why_not=_display.why_not,
        goal=lambda position, side: position.scores()[kit.opponent(position, side)] + 1,
        guide=files("areagame_chariot") / "guide.toml",
    ),
    players={"standard": standard, "hiding": hiding, "expert": Path(__file__).with_name("expert.toml")},
    orders=orders,
)
