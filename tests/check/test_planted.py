"""Each fault is planted in a variant of a sound game, and must be reported as what it is."""

import itertools
import random
import shlex
from types import SimpleNamespace
from typing import Annotated

import pytest
from attrs import define

import areagame
from areagame import About, Box, Display, Option, Order, Phase, Secret, Unit, hookimpl
from areagame.testing import check
from areagame.testing._check import playing, watchdog
from tests.cli.running import RIDGE, run
from tests.core import toy


def variant(**hooks):
    def hook(answer):
        return hookimpl(lambda: answer)

    hooks["about"] = About("planted", "It has a fault.", variant_of="ridge")
    return SimpleNamespace(**{f"areagame_{name}": hook(answer) for name, answer in hooks.items()})


def with_phase(rule, cites="2", **hooks):
    return variant(phases=[Phase("planted", "Planted", cites, rule).after("marches")], **hooks)


def with_data(data):
    return variant(components=Box(None, data))


async def ask(ctx, *ids, side="blue", rule="2", **terms):
    def options():
        return [Option(id, id, value=id) for id in ids]

    return await ctx.ask(side, options, "Which?", kind="which", rule=rule, **terms)


@pytest.fixture
def report_on(tmp_path, monkeypatch):
    monkeypatch.setattr(watchdog, "MOST_EVENTS", 1000)
    monkeypatch.setattr(playing, "MOST_DECISIONS_IN_A_PHASE", 50)

    def report_on(plugin, games=4):
        with pytest.raises(AssertionError) as failed:
            check(toy, variants=[plugin], games=games, saves=tmp_path)
        return " ".join(str(failed.value).split())

    return report_on


async def crashes(ctx):
    if await ask(ctx, "safe", "fatal") == "fatal":
        raise KeyError("no such hill")


async def dead_end(ctx):
    await ask(ctx)


async def asks_for_ever(ctx):
    while await ask(ctx, "again", "stop") == "again":
        pass


def logs_for_ever(ctx):
    while True:
        ctx.log("2", "Again.")


def spins(ctx):
    while True:
        pass


def uses_the_random_module(ctx):
    random.random()


def uses_its_own_generator(ctx):
    ctx.log("2", "Luck: {}.", random.Random().random())


def keeps_state_on_the_context(ctx):
    ctx.count = getattr(ctx, "count", 0) + 1
    ctx.log("2", "Count: {}.", ctx.count)


@define
class Tally:
    count: int = 0


def keeps_text_in_a_number(ctx):
    ctx.part(Tally).count = "many"


def logs_a_changing_list(ctx):
    hand = ctx.part(toy.Cards).hands["blue"]
    told = ["one"]
    ctx.log("2", "So far: {}.", told)
    told.append(len(hand))


def tells_a_drawn_card(ctx):
    cards = ctx.part(toy.Cards)
    if ctx.turn == 2:
        cards.hands["red"].append(ctx.draw(cards.deck))
        ctx.log("2", "Red draws {}.", cards.hands["red"][-1])


def tells_a_dealt_card(ctx):
    hand = ctx.part(toy.Cards).hands["red"]
    hand.append(ctx.draw(ctx.part(toy.Cards).deck))
    ctx.log("1", "Red is dealt {}.", hand[-1])


async def offers_a_secret(ctx):
    def options():
        return [Option(card, card, value=card) for card in ctx.part(toy.Cards).hands["red"]]

    await ctx.ask("blue", options, "Which?", kind="which", rule="2", or_pass="None")


def deals_over_what_is_known(ctx, side):
    ctx.part(toy.Cards).last_moved = "nobody"


def leaves_the_board(ctx):
    ctx.add(Unit(id=f"stray-{ctx.turn}", name="Stray", side="blue", place="moon"))


async def cites_no_rule(ctx):
    await ask(ctx, "a", "b", rule="77")


async def repeats_an_id(ctx):
    await ask(ctx, "a", "a")


async def explains_badly(ctx):
    await ask(ctx, "a", "b", explain=lambda value: 1 / 0)


def forgets_to_await(ctx):
    ask(ctx, "a", "b")


def joins_no_side(ctx):
    ctx.add(Unit(id=f"stray-{ctx.turn}", name="Stray", side="bleu"))


@define
class Plot:
    aim: Annotated[str | None, Secret("reds")] = None


def heals_what_it_sees(view):
    view.part(toy.Cards).last_moved = "nobody"
    return view.decision.options[0]


TURN_ABOUT = itertools.cycle([0, -1])


def wavers(view):
    return view.decision.options[next(TURN_ABOUT)]


FAULTS = {
    "no await": (with_phase(forgets_to_await), "await: ask is called without await"),
    "side of a unit": (with_phase(joins_no_side), 'side: Stray is of "bleu", which is no side. Did you mean "blue"?'),
    "side of a secret": (variant(state={"plot": Plot}), 'side: Plot.aim is a Secret of "reds"'),
    "bot that changes": (variant(players={"standard": heals_what_it_sees}), "a bot changes the position"),
    "bot that wavers": (variant(players={"standard": wavers}), "twice, a bot takes"),
    "bot with no answer": (variant(players={"standard": lambda view: None}), "with None, and not with an option"),
    "no argument": (with_phase(lambda ctx: ctx.log("2", "{} rests.")), "has no argument for its {}"),
    "rule as a number": (with_phase(lambda ctx: ctx.log(2, "Hm.")), "cites 2, but a rule's id is text"),
    "crash": (with_phase(crashes), "crash: KeyError: 'no such hill' (test_planted.py, line"),
    "crash in a bot": (variant(players={"broken": lambda view: 1 / 0}), "crash: ZeroDivisionError"),
    "crash in set-up": (variant(setup=[Phase("x", "X", "1", lambda ctx: 1 / 0)]), "crash: ZeroDivisionError"),
    "dead end": (with_phase(dead_end), 'dead-end: "Which?" (2) has no options'),
    "endless questions": (with_phase(asks_for_ever), "endless: After 50 decisions"),
    "endless phase": (with_phase(lambda ctx: True), 'endless: the phase "planted" is endless'),
    "endless log": (with_phase(logs_for_ever), "endless: A rule or a bot runs on and on"),
    "random module": (with_phase(uses_the_random_module), "randomness: The plugin uses the random module."),
    "own generator": (with_phase(uses_its_own_generator), "randomness: Seed 1 and the same choices give another game"),
    "lost in a clone": (with_phase(keeps_state_on_the_context), "clone: A clone made in turn"),
    "lost in a save": (with_phase(keeps_text_in_a_number, state={"tally": Tally}), "save: A save made in turn"),
    "changing text": (with_phase(logs_a_changing_list), "text: An event that read"),
    "bad template": (with_phase(lambda ctx: ctx.log("2", "{} and {}", 1)), "fails to format: IndexError"),
    "secret in the log": (with_phase(tells_a_drawn_card), 'secret: Every side reads "Red draws'),
    "secret in the set-up": (
        variant(setup=[Phase("x", "X", "1", tells_a_dealt_card).before("set-up")]),
        'secret: Every side reads "Red is dealt',
    ),
    "secret in the options": (with_phase(offers_a_secret), "is offered to blue or not, as the secrets lie"),
    "bad deal": (variant(secrets=deals_over_what_is_known), "areagame_secrets changes what"),
    "gap": (with_data({"tables": {"volley": {"rows": {"2-5": "hit", "7-12": "miss"}}}}), "no row covers a roll of 6"),
    "overlap": (with_data({"tables": {"volley": {"rows": {"2-6": "hit", "6-12": "miss"}}}}), "two rows cover"),
    "unreachable": (with_data({"board": {"areas": {"isle": {"x": 9, "y": 9}}}}), "unreachable: No route leads to isle"),
    "rule of an event": (with_phase(lambda ctx: ctx.log("77", "Hm.")), 'unknown-rule: The event "Hm." cites "77"'),
    "rule of a decision": (with_phase(cites_no_rule), 'unknown-rule: The decision "Which?" cites "77"'),
    "rule of a phase": (with_phase(lambda ctx: None, cites="77"), 'unknown-rule: The phase "planted" cites "77"'),
    "off the board": (with_phase(leaves_the_board), 'Stray is at "moon"'),
    "invariant": (variant(invariants=[lambda pos: ["Too late"] * (pos.turn == 2)]), "invariant: In turn 2"),
    "option id": (with_phase(repeats_an_id), 'option-id: The decision "Which?" has the id "a" twice.'),
    "explanation": (with_phase(explains_badly), "showing the decision fails: ZeroDivisionError"),
    "sheet": (variant(display=Display(sheets=lambda pos: 1 / 0)), "the status screen for blue fails"),
    "picture": (variant(display=Display(markers=lambda pos: 1 / 0)), "the picture for"),
    "order": (variant(orders=lambda view: [Order("x", "X", lambda now: "fly", suggested=True)]), "an order for"),
}


@pytest.mark.filterwarnings("ignore:coroutine .ask. was never awaited")
@pytest.mark.parametrize(("plugin", "told"), FAULTS.values(), ids=FAULTS)
def test_a_planted_fault_is_reported(report_on, plugin, told):
    assert told in report_on(plugin)


def test_a_silent_loop_is_broken_off(report_on, monkeypatch):
    check(toy, variants=[variant()], games=1)  # so that no import is under way when the patience runs out
    monkeypatch.setattr(watchdog, "PATIENCE", 0.5)

    assert "endless: A rule or a bot runs on and on" in report_on(with_phase(spins))


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
def test_a_loop_is_broken_off_though_the_first_try_lands_in_a_finaliser(report_on, monkeypatch):
    class Lingering:
        def __del__(self):
            logs_for_ever(self.ctx)

    def lingers(ctx):
        Lingering().ctx = ctx
        spins(ctx)

    monkeypatch.setattr(watchdog, "MOST_EVENTS", 1000)

    assert "endless: A rule or a bot runs on and on" in report_on(with_phase(lingers))


def test_a_sound_game_passes_and_rules_that_never_fired_are_remarked_on():
    report = check(toy, variants=[variant(rules={"9": "It never rains."})], games=6)

    assert (report.faults, report.games, report.unfired) == ([], 6, ["9"])
    assert "These rules never fired: 9." in str(report)


def test_no_rule_is_called_unfired_when_no_game_came_to_an_end(report_on):
    assert "never fired" not in report_on(with_phase(dead_end))


@pytest.mark.parametrize(("rule", "kind"), [(crashes, "crash"), (dead_end, "dead-end")])
def test_the_save_and_the_option_named_repeat_the_fault(report_on, tmp_path, rule, kind):
    plugin = with_phase(rule)
    option = report_on(plugin).partition('take the option "')[2].partition('"')[0]

    game = areagame.load(tmp_path / f"{kind}-1.toml", plugins=[toy, plugin])

    with pytest.raises(areagame.PluginError, match=r"no such hill|dead end"):
        game.choose(option)


def test_the_save_of_an_endless_game_is_still_in_its_loop(report_on, tmp_path):
    plugin = with_phase(asks_for_ever)
    report_on(plugin)

    assert areagame.load(tmp_path / "endless-1.toml", plugins=[toy, plugin]).decision.kind == "which"


SET_ORDER = """
from areagame import About, Phase, hookimpl

def call_the_roll(ctx):
    ctx.log("2", "Present: {}.", tuple({f"scout {number}" for number in range(20)}))

@hookimpl
def areagame_about():
    return About("roll-call", "It goes through a set.", variant_of="ridge")

@hookimpl
def areagame_phases():
    return [Phase("roll-call", "Roll call", "2", call_the_roll)]
"""


def test_set_order_fails_the_command_which_prints_how_to_open_the_game(tmp_path):
    file = tmp_path / "roll call.py"
    file.write_text(SET_ORDER)

    ran = run("check", RIDGE, "--plugin", file, "--games", 1, "--saves", tmp_path)

    assert ran.status == 1
    assert ran.out.startswith("set-order: With PYTHONHASHSEED=")
    command = next(line for line in ran.out.splitlines() if line.startswith("  areagame play"))
    assert "Move Bob." in run(*shlex.split(command)[1:]).out
