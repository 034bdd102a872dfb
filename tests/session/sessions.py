"""Sessions of the small game."""

from pathlib import Path

import areagame
from areagame._session.autosave import Autosave
from areagame._session.seats import HUMAN, arranged
from areagame._session.session import Session

RIDGE = str(Path(__file__).parents[1] / "core" / "toy.py")


def begun(*people, scenario=RIDGE, **modes):
    game = areagame.new_game(scenario, seed=2, **modes)
    session = Session(game, arranged(game, [(side, HUMAN) for side in people]), Autosave([Path()]))
    session.go_on()
    return session


def resumed(file):
    session = Session.resumed(Path(file), [RIDGE])
    session.go_on()
    return session


def story(game):
    return [event.text for event in game.events]
