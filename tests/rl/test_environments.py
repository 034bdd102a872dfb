import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

from areagame import AreagameError, IllegalChoice, Option
from areagame._model.decisions import Decision, Question
from areagame._plugins.finding import scenario_ids
from areagame.rl import GameEnv, SideEnv
from areagame.rl._actions import Spelling, Vocabulary
from tests.core import toy
from tests.lab import gamble

GAMES = [*scenario_ids(), pytest.param(toy.__file__, id="toy")]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("scenario", GAMES)
def test_gymnasiums_own_checks_pass(scenario):
    check_env(gymnasium.make("areagame/Side-v0", scenario=scenario, render_mode="ansi").unwrapped)


@pytest.mark.filterwarnings("ignore::UserWarning")  # its advice on names and on observations that have a mask
@pytest.mark.parametrize("scenario", GAMES)
def test_pettingzoos_own_checks_pass(scenario):
    api_test(GameEnv(scenario, reward="score"), num_cycles=30)
    seed_test(lambda: GameEnv(scenario), num_cycles=15)


@pytest.mark.parametrize("scenario", GAMES)
def test_a_pickled_environment_goes_on_as_the_original_does(scenario):
    side, both = (pickle.loads(pickle.dumps(kind(scenario))) for kind in (SideEnv, GameEnv))
    seen, _ = side.reset(seed=1)
    both.reset(seed=1)
    for _ in range(12):
        twin, twins = pickle.loads(pickle.dumps((side, both)))
        action = seen["action_mask"].nonzero()[0][-1]
        seen, *_, over, _, _ = stepped = side.step(action)
        np.testing.assert_equal(twin.step(action), stepped)
        for env in (both, twins):
            env.step(env.last()[0]["action_mask"].argmax())
        np.testing.assert_equal(twins.last(), both.last())
        if over or both.game.over:
            break
    np.testing.assert_equal(twin.reset(), side.reset())


def ways_to_answer(vocabulary, decision, said=()):
    """Each series of allowed actions, by the id of the option that it takes."""
    spelling = Spelling(vocabulary, decision)
    for action in said:
        if option := spelling.add(action):
            return [(option, said)]
    assert len(spelling.allowed) > 1
    return [way for action in spelling.allowed for way in ways_to_answer(vocabulary, decision, (*said, action))]


def asking(ids):
    return Decision("us", "1", Question("kind", "?", (), list), [Option(id, "", value=None) for id in ids])


def test_every_option_can_be_taken_in_one_way_whatever_its_id_or_place_in_the_list():
    vocabulary = Vocabulary(["old-mole"], ["shoot-g1", "shoot-g2", "fire", "12.5,3"])
    ids = ["old-mole", "old", "shoot-g1", "shoot-g9", "fire", "fire-and-move", "12.5,3", "12.5,30", "é\n", "<end>", "-"]

    ways = ways_to_answer(vocabulary, asking(ids))

    assert sorted(id for id, _ in ways) == sorted(ids)
    assert dict(ways) == dict(ways_to_answer(vocabulary, asking(ids[::-1])))
    assert [vocabulary.words[action] for action in dict(ways)["shoot-g1"]] == ["shoot", "-g1"]
    assert [vocabulary.words[action] for action in dict(ways)["old-mole"]] == ["old-mole"]


def test_an_action_does_what_its_name_says():
    env, points = SideEnv(gamble, reward="score"), {}
    for door in gamble.DOORS:
        seen, _ = env.reset(seed=3)
        assert {env.action_names[action] for action in np.flatnonzero(seen["action_mask"])} == set(gamble.DOORS)
        _, points[door], over, _, _ = env.step(env.action_names.index(door))
        assert over

    assert {door: each - points["plain"] for door, each in points.items()} == gamble.DOORS


@pytest.mark.parametrize("reward", ["win", "score"])
def test_the_rewards_of_a_whole_game_add_up_to_its_result(reward):
    env = GameEnv(toy, reward=reward)
    for seed in range(5):
        env.reset(seed=seed)
        earned = dict.fromkeys(env.agents, 0)
        for side in env.agent_iter():
            seen, paid, over, _, _ = env.last()
            earned[side] += paid
            env.step(None if over else np.flatnonzero(seen["action_mask"])[0])

        result = env.game.result
        blue = result.scores["blue"] if reward == "score" else 1 if result.winner == "blue" else -1
        assert earned == {"blue": blue, "red": -blue}


def test_an_observation_holds_the_sides_own_secrets_and_no_others():
    def seen_after(post):
        env = GameEnv(toy)
        env.reset(seed=1)
        env.step(env.action_names.index(post))
        return {
            side: dict(zip(env.feature_names, env.observe(side)["observation"], strict=True)) for side in env.agents
        }

    wood, ford = seen_after("wood"), seen_after("ford")

    assert wood["blue"] == ford["blue"]
    assert (wood["red"]["at.red.wood"], ford["red"]["at.red.wood"]) == (1, 0)
    assert wood["blue"]["acting.place=camp"] == wood["blue"]["decision[]=move"] == 1


def test_a_masked_action_changes_nothing_and_many_truncate_the_episode():
    env = SideEnv(toy, "blue")
    before, _ = env.reset(seed=1)

    steps = [env.step(env.action_names.index("ridge")) for _ in range(100)]

    assert all(info["illegal"] and (seen["observation"] == before["observation"]).all() for seen, *_, info in steps)
    assert [truncated for *_, truncated, _ in steps] == [False] * 99 + [True]


def test_the_named_bot_plays_the_other_side():
    env = SideEnv(toy, "blue", players={"red": lambda view: "ford"})

    env.reset(seed=1)

    assert env.game.state.units["picket"].place == "ford"


@pytest.mark.parametrize("action", [-1, 10**6, 1.5, "wood", None])
def test_what_is_no_action_is_refused(action):
    env = SideEnv(toy)
    env.reset()

    with pytest.raises(IllegalChoice, match="An action is a number"):
        env.step(action)


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (lambda: SideEnv(toy, "blu"), '"blue"'),
        (lambda: SideEnv(toy, players={"blue": "random"}), "takes no player"),
        (lambda: GameEnv(toy, reward="wins"), '"win"'),
        (lambda: GameEnv(toy).step(0), "reset"),
    ],
)
def test_bad_terms_are_refused_by_name(call, complaint):
    with pytest.raises(AreagameError, match=complaint):
        call()
