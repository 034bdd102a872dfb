"""The trained players that come with the games."""

import random
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pytest

import areagame
from areagame._bots import judging
from areagame._bots.expert import Expert
from areagame._bots.knowledge import MOST_TURNED
from tests.bots.test_training import BUNDLED, EXAMPLES


def played(scenario, choices):
    game = areagame.new_game(scenario, 3)
    for _ in range(choices):
        game.choose(areagame.player("standard")(game.view(game.decision.side)))
    return game


@pytest.mark.filterwarnings("error::areagame.Notice")
@pytest.mark.parametrize("scenario", BUNDLED, ids=lambda each: Path(each).stem)
def test_an_expert_fits_its_printed_game(scenario):
    """If the components have changed, train it again with benchmarks/experts.py."""
    game = areagame.new_game(scenario, 1)

    game.choose(areagame.player("expert")(game.view(game.decision.side)))

    assert Expert().knows(game.view(None)).value.sides == tuple(game.sides)


def test_playing_needs_no_learning_library():
    program = f"""
import sys
sys.modules.update(dict.fromkeys(["lightgbm", "sklearn", "scipy"]))
import areagame
print(areagame.play(areagame.new_game({str(EXAMPLES / "siege_lanes.py")!r}, 1), {{"horde": "expert"}}).reason)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)

    assert (done.returncode, bool(done.stdout)) == (0, True), done.stderr


@pytest.mark.parametrize(
    "scenario", ["memoir44", "night-drop", "chariot", EXAMPLES / "area_impulse.py"], ids=lambda each: Path(each).stem
)
def test_other_secrets_and_other_dice_to_come_change_no_hint_and_no_chance(scenario):
    game = played(scenario, 40)
    real = game.view(game.decision.side)
    twin = real.imagine(99)
    other = twin.view(real.side)
    other._seed = real._seed  # for the bot's own random picks

    def told(view):
        hint = judging.advice(view, rollouts=4)
        return hint.option.id, hint.reason, judging.prospect(view)

    assert twin.machine.ctx.state != game.machine.ctx.state
    assert told(other) == told(real)


@pytest.mark.parametrize("scenario", areagame.scenarios())
@pytest.mark.parametrize("others", [(-1,), (-1, 0, 1)], ids=["down", "mixed"])
def test_a_bot_plays_to_the_end_however_far_a_file_turns_its_dials(scenario, others):
    game, luck = areagame.new_game(scenario, 1), random.Random(1)
    dials = defaultdict(lambda: luck.choice(others) * MOST_TURNED, {"orders go to the worst threats": 1})

    while game.decision is not None:
        view = game.view(game.decision.side)
        view.dials = dials
        game.choose(areagame.player("standard")(view))

    assert len(dials) > 1
