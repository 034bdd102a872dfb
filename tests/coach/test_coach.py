import json
import random
from pathlib import Path
from statistics import fmean

import pytest

import areagame
from areagame._coach.choices import is_beyond_noise
from areagame._coach.forecast import Judge, forecast
from areagame._coach.replaying import played_on, side_at_screen
from areagame._coach.review import Reviewing
from areagame._lab.plan import Lineup
from areagame._session.session import Session
from tests.cli.running import RIDGE, run
from tests.coach import stalls
from tests.coach.stalls import FAIR, STALLS, THROWS, Purse, played, true_chance
from tests.core import toy

BLUNDER = ["green", "red", "crooked", "blue", "red", "green"]
FERRY = Path(__file__).parents[2] / "examples" / "minimal.py"


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """The same game, with an expert."""
    from areagame._training.training import Training

    file = tmp_path_factory.mktemp("trained") / "expert.toml"
    training = Training(Lineup.of(STALLS, (), ()), file, ["us"])
    training.run(4, 1, clock=lambda: training.knowledge.games / 100)  # 400 games, on any machine
    return stalls.stalls(expert=file)


@pytest.fixture(params=["untrained", "trained"])
def scenario(request):
    return STALLS if request.param == "untrained" else request.getfixturevalue("trained")


def reviewed(game, side="us", seconds=1):
    work = Reviewing(game, side, seconds)
    shares = list(work)
    assert 0 <= min(shares) <= max(shares) <= 1
    return work.review


def foreseen(game, side="us"):
    return forecast(Session(game, {each: "human" if each == side else "standard" for each in game.sides}))()


def test_the_forecast_is_near_the_true_odds(scenario):
    """Always to say 50% would be out by 0.25 on average."""
    chances, leads = [], []
    for seed in range(18):
        game = played(seed, ["red"] * (seed % THROWS), scenario)
        points, left, found = game.state.part(Purse).points, THROWS - seed % THROWS, foreseen(game)
        chances.append(found.chance - true_chance(points, left))
        leads.append(found.lead - (points + 3.5 * left))

    assert abs(fmean(chances)) < 0.04
    assert fmean(map(abs, chances)) < 0.06
    assert fmean(map(abs, leads)) < 0.5


def test_a_value_that_was_learnt_under_other_rules_is_not_used(trained):
    wider = [{"board": {"columns": 3}}]

    assert Judge(areagame.new_game(trained).view("us")).is_trained
    assert not Judge(areagame.new_game(trained, rules=wider).view("us")).is_trained


def test_a_planted_blunder_is_the_one_mistake(scenario):
    first, *others = reviewed(played(1, BLUNDER, scenario)).costs

    assert (first.number, first.chosen, first.is_mistake) == (3, "Throw at the crooked stall", True)
    assert first.better_id in FAIR
    assert first.lead == pytest.approx(3, abs=3 * first.lead_error)
    assert not any(cost.is_mistake for cost in others)


def test_equal_choices_are_no_mistakes_though_some_seem_to_lose():
    reviews = [reviewed(played(seed, random.Random(seed).choices(FAIR, k=THROWS)), seconds=0.5) for seed in range(10)]
    costs = [cost for review in reviews for cost in review.costs]

    assert len(costs) >= 5
    assert not any(cost.is_mistake for cost in costs)


@pytest.mark.parametrize(
    "loss", [lambda luck: luck.gauss(0, 3), lambda luck: 1 - 10 * (luck.random() < 0.1)], ids=["even", "long-shot"]
)
@pytest.mark.parametrize("games", [8, 30])
def test_one_review_in_twenty_at_most_has_a_false_alarm(loss, games):
    luck = random.Random(1)
    alarms = [any(is_beyond_noise([loss(luck) for _ in range(games)], 15, 6) for _ in range(6)) for _ in range(200)]

    assert fmean(alarms) <= 0.05


def test_the_parts_add_up_and_are_what_the_stalls_and_the_dice_gave(scenario):
    game = played(2, ["crooked", "red", "crooked", "crooked", "red", "crooked"], scenario)
    thrown = game.result.scores["us"] + 4 * 3

    start, choices, dice, end, error, dice_error = reviewed(game).account

    assert start + choices + dice == pytest.approx(end) == game.result.scores["us"]
    assert choices == pytest.approx(-12, abs=3 * error)
    assert dice == pytest.approx(thrown - 21, abs=3 * dice_error)
    assert error <= dice_error < 1.5


def test_the_usual_play_owes_all_to_the_dice(scenario):
    review = reviewed(played(3, ["red"] * THROWS, scenario), seconds=0.2)

    assert (review.unusual, review.account.choices, review.account.choices_error) == (0, 0, 0)


def test_a_game_that_keeps_no_score_is_told_in_chances():
    game = areagame.new_game(FERRY, 1)
    while not game.over:
        game.choose(game.decision.options[0])

    review = reviewed(game, "crew", 0.2)

    assert review.measure == ""
    assert review.account.end == (100 if game.result.winner else 0)
    assert "Expected" not in foreseen(areagame.new_game(FERRY, 1), "crew").text


def test_an_unfinished_game_tells_nothing_of_the_other_sides_secret():
    games = [areagame.new_game(toy, 2) for _ in range(2)]
    for game, post in zip(games, ["wood", "ford"], strict=True):
        game.choose(post)
        game.choose("pass")
    assert games[0].snapshot() != games[1].snapshot()

    one, other = ((reviewed(game, "blue", 0.1), foreseen(game, "blue")) for game in games)

    assert one == other


def test_the_screen_reviews_another_side_only_once_the_game_is_over():
    game = areagame.new_game(toy, 2)
    session = Session(game, {"blue": "human", "red": "standard"})
    with pytest.raises(areagame.AreagameError, match="cannot now review"):
        side_at_screen(session, "red")

    areagame.play(game)

    assert (side_at_screen(session, ""), side_at_screen(session, "red")) == ("blue", "red")


def test_two_people_play_on_together_and_a_bot_keeps_its_seat(tmp_path):
    game = areagame.new_game(toy, 2)
    areagame.play(game)

    for seats in ({"blue": "human", "red": "human"}, {"blue": "human", "red": "random"}):
        assert played_on(game, seats, "blue", 2, [tmp_path]).seats == seats


@pytest.fixture
def save(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("areagame._coach.review.SECONDS", 0.5)
    played(1, BLUNDER, stalls.__file__).save("fair.toml")
    return "fair.toml", "--plugin", stalls.__file__


def test_the_command_names_the_mistake_and_how_to_play_on_from_it_in_a_new_save(save):
    before, ran = Path("fair.toml").read_bytes(), run("review", *save)
    assert "1. A mistake. Turn 3 of 6, Throwing. Which stall? Chosen: Throw at the crooked stall" in ran.words
    assert "Play on: areagame review fair.toml --from 3 --plugin" in ran.words
    assert "100% |" in ran.out

    run("review", *save, "--from", 3, typed=["red"])

    again = areagame.load("stalls-1.toml", plugins=[stalls.__file__])
    assert [entry.id for entry in again.history.entries()] == ["green", "red", "red"]
    assert Path("fair.toml").read_bytes() == before


def test_the_command_gives_json(save):
    found = json.loads(run("review", *save, "--json").out)

    assert (found["side"], found["choices"], found["costs"][0]["number"]) == ("us", 6, 3)


def test_the_command_refuses_what_it_cannot_review(save):
    areagame.new_game(RIDGE, 1).save("new.toml")
    refusals = {
        ("st-nazaire",): "not a saved game",
        (*save, "--from", 7): "has made 6 choices, so there is no choice 7",
        (*save, "--side", "them"): "no deciding side",
        ("new.toml", "--plugin", RIDGE): "--side blue or --side red",
        ("new.toml", "--plugin", RIDGE, "--side", "blue"): "no choice yet",
    }
    for arguments, cause in refusals.items():
        ran = run("review", *arguments)
        assert (ran.status, cause in ran.err) == (2, True), ran.err


def test_the_terminal_shows_the_chance_only_when_asked_and_reviews_in_play(save):
    ran = run("play", stalls.__file__, typed=["red", "chance on", "crooked", "review", "chance off", "blue"])

    assert "Chance of winning" not in ran.after("red") + ran.after("blue")
    assert "Expected score" in ran.after("crooked")
    assert "areagame review stalls-1.toml --from 2" in ran.after("review")
