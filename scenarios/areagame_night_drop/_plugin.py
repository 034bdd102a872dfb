"""The declaration of the game."""

from importlib.resources import files
from pathlib import Path

from areagame import Box, Components, Phase, Scenario, Victory
from areagame_night_drop._components import AMERICAN, GERMAN, NightDrop
from areagame_night_drop._display import DISPLAY
from areagame_night_drop._players.orders import orders
from areagame_night_drop._players.standard import standard
from areagame_night_drop._rules import counterattack, invariants, night, paradrop, rounds
from areagame_night_drop._rules.queries import Battlefield
from areagame_night_drop._rules.victory import measures, score, to_take, winner
from areagame_night_drop._state import Activation, Counterattack, Round, Squad, Tally, Town, Vehicle

_FILES = files("areagame_night_drop")


def _victory(components: Components) -> Victory:
    last = components(NightDrop).parameters.rounds
    return Victory(last, score, winner, measures=measures, rule="13.1", objectives=to_take)


NIGHT_DROP = Scenario(
    "night-drop",
    "A Tide of Iron scenario for two: paratroops scatter over Sainte-Mère-Église before dawn on D-Day.",
    title="Night Drop",
    components=Box(NightDrop, _FILES / "data"),
    rules=_FILES / "rules.toml",
    sides=[AMERICAN, GERMAN],
    board=Battlefield.of,
    state=[Squad, Vehicle, Town, Round, Activation, Counterattack, Tally],
    setup=[
        Phase("muster", "Muster", "1.1", paradrop.muster),
        Phase("german-set-up", "German set-up", "1.1", paradrop.set_up_germans),
        Phase("drop-zone", "Drop zone", "1.2", paradrop.place_marker),
        Phase("fires", "Fires", "1.3", paradrop.start_fires),
        Phase("drop", "Paradrop", "1.4", paradrop.drop),
        Phase("first-watch", "Op fire placement", "6.5", rounds.place_op_fire),
    ],
    phases=[
        Phase("lost-squads", "Lost squads", "1.7", paradrop.seek_bearings),
        Phase("action", "Action Phase", "6.1", rounds.action_phase),
        Phase("command", "Command Phase", "6.2", rounds.command_phase),
        Phase("status", "Status Phase", "6.4", rounds.status_phase),
        Phase("tokens", "Counterattack tokens", "5.1", counterattack.place_tokens),
        Phase("burn-out", "Fires die down", "4.2", night.burn_out),
    ],
    victory=_victory,
    secrets=counterattack.deal_token,
    invariants=[invariants.units_are_sound, invariants.hexes_are_sound, invariants.records_agree],
    display=DISPLAY,
    players={"standard": standard, "expert": Path(__file__).with_name("expert.toml")},
    orders=orders,
)
