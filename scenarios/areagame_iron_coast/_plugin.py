"""The declaration that makes the game known to areagame."""

from importlib.resources import files
from pathlib import Path

from areagame import Box, Display, Phase, Scenario, Side
from areagame.boards import Tabletop
from areagame_iron_coast import _display
from areagame_iron_coast._components import BRITISH, GERMAN, IronCoast
from areagame_iron_coast._players.orders import orders
from areagame_iron_coast._players.standard import standard
from areagame_iron_coast._rules import activation, arrivals, germans, invariants, victory
from areagame_iron_coast._state import Activation, Commando, Defender, Fixture, Raid

_FILES = files("areagame_iron_coast")

IRON_COAST = Scenario(
    "iron-coast",
    "A solitaire miniatures game: twelve commando units raid the St. Nazaire docks on a 6 by 4 ft table.",
    title="Attack on the Iron Coast",
    components=Box(IronCoast, _FILES / "data"),
    rules=_FILES / "rules.toml",
    sides=[Side(BRITISH), Side(GERMAN, automated=True)],
    board=Tabletop,
    state=[Commando, Defender, Fixture, Raid, Activation],
    setup=[Phase("set-up", "Set-up", "1.1", arrivals.set_up)],
    phases=[
        Phase("landing", "Landing", "2.1", arrivals.land),
        Phase("commandos", "Commandos", "3.1", activation.commando_turn),
        Phase("germans", "Germans", "8.1", germans.german_turn),
        Phase("reinforcement", "Reinforcement", "9.1", arrivals.reinforce),
    ],
    closing=[Phase("reckoning", "Reckoning", "11.1", victory.close_raid)],
    victory=victory.conditions,
    invariants=[invariants.pieces_are_sound, invariants.records_agree],
    display=Display(
        shapes=_display.shapes,
        markers=_display.markers,
        counter=_display.counter,
        sheets=_display.sheets,
        why_not=_display.why_not,
        goal=lambda position, _: sum(position.scores().values()) // 2 + 1,
        guide=_FILES / "guide.toml",
    ),
    players={"standard": standard, "expert": Path(__file__).with_name("expert.toml")},
    orders=orders,
)
