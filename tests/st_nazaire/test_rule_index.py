"""Every paragraph of the index is cited in play, and nothing is cited that the index lacks."""

import random
import tomllib
from importlib.resources import files

import areagame
from areagame_st_nazaire import Blast, Charges, Garrison, Port, hit_boat, strike
from tests.st_nazaire.pieces import (
    OUT,
    SAIL,
    WALK,
    assault,
    beam,
    boat,
    campbeltown,
    car,
    demolition,
    gun,
    light,
    mtb,
    squad,
    table,
    tml,
    tower,
    two,
)

INDEX = set(tomllib.loads((files("areagame_st_nazaire") / "rules.toml").read_text(encoding="utf-8")))
SCENARIOS = {"16.1", "16.2"}


def in_a_seeded_game(seed, bot, variants=()):
    game, player = areagame.new_game("st-nazaire", seed=seed, variants=variants), areagame.player(bot)
    while decision := game.decision:
        yield decision.rule
        game.choose(player(game.view("british")))
    yield from (event.rule for event in game.events)


def with_real_dice():
    """A die is asked for under the number of its phase. Nothing harms the boats, and a tower can see the caisson."""
    quiet = {
        "parameters": {"harbor-shots": 1, "dockside-shots": 1, "last-turn": 3},
        "tables": {"harbor-defense": {"rows": {str(total): "c" for total in range(2, 13)}}},
        "board": {"areas": {"111": {"long-range": ["gun-464b"]}}},
    }
    game = areagame.new_game("st-nazaire", seed=1, dice="manual", rules=[quiet])
    dice, bot = random.Random(1), areagame.player("historical")
    while decision := game.decision:
        yield decision.rule
        if decision.side == "dice":
            yield game.rules.phase(game.state.phase).rule
            game.choose(str(dice.randint(1, 6)))
        elif decision.kind == "commando-move" and decision.unit == "roy":
            game.choose("pass")
        else:
            rare = (option for option in decision.options if option.id.startswith("torpedo") or "mortar" in option.id)
            game.choose(next(rare, None) or bot(game.view("british")))
    yield from (event.rule for event in game.events)


def in_the_game_log():
    game = areagame.new_game("st-nazaire", seed=1)
    for choice in ("change", "chant", "215"):
        yield game.decision.rule
        game.choose(choice)
    yield from (event.rule for event in game.events)


def in_rare_positions():
    def scene(rule, *units, args=(), dice=(), choices=(), port=None, turn=10, rules=()):
        raid = table(*units, turn=turn, cup=[4] * 9, rules=rules)
        raid.part(Garrison).cars = 1
        for name, value in (port or {}).items():
            setattr(raid.part(Port), name, value)
        raid.run(rule, *args, dice=dice, choices=choices)
        return [each.rule for each in (*raid.events, *raid.decisions)]

    def hit(target, effect, *dice):
        return scene(hit_boat, target, args=[target], dice=(*two(effect), *dice))

    sail, walk, hunt = SAIL, WALK, "german-movement"
    late, black = {"turns": {"10": {"activation-drm": 0}}}, {"board": {"areas": {"315": {"activation": []}}}}
    scenes = [
        scene("harbor-defense", boat(selection=(22,)), boat(id="y", selection=(26,)), beam("A"),
              dice=(5, 2, 4, *two(9), 6, 2, 2), choices="x"),
        hit(boat(mf_lost=2), 9),
        hit(boat(crew=1, passengers=2), 10, 1, 2),
        hit(boat(), 2),
        hit(boat(), 4),
        scene("covering-fire", boat(), beam("A"), choices=["light"], dice=(6, 6)),
        *(scene("open-sea", boat("open-sea"), dice=(*two(roll), 6)) for roll in (2, 3, 4)),
        scene(sail, boat("approach"), choices=["open-sea"]),
        scene(sail, campbeltown("C"), boat("D", "y", sinking=True)),
        scene(sail, boat(), boat(id="y", sinking=True), choices=["rescue-y", "all", "pass"]),
        scene(sail, tml("A"), choices=["torpedo-300", "pass"], dice=[1]),
        scene(sail, tml("A"), choices=["torpedo-300", "pass"], dice=[5], port={"damaged": ["300"]}),
        scene(sail, mtb("C"), choices=["torpedo-212", "pass"]),
        scene(sail, boat("B"), assault(4, aboard="x"), choices=["force", "344"], dice=[1]),
        scene("activation", gun("222", status=OUT), dice=(6, 6, *(2, 2, 2) * 8), rules=[late]),
        scene("activation", dice=(1, 1, 3, 1, 5), choices=["314"], rules=[black], turn=1),
        scene(walk, assault(4, "415"), choices=["703rd"]),
        scene(walk, assault(4, "243"), choices=["251"]),
        scene(walk, assault(3, "435"), choices=["442"]),
        scene(walk, demolition(4, "222"), choices=["216"], port={"charges": {"222": Charges("d")}}),
        scene(walk, assault(4, "211"), choices=["pass"], port={"destroyed": ["211"]}),
        scene(hunt, assault(4, "254"), squad(6, "251"), squad(6, "462", "t"), car("216"), dice=[1, 1]),
        scene("commando-fire", assault(4, "407"), squad(1, "313"), choices=["a-fire-s"], dice=[6]),
        scene("commando-fire", assault(4, "313"), squad(1, "313"), choices=["a-grenade-s"], dice=[1]),
        scene("mortar-fire", assault(4, "313"), tower(), choices=["a-mortar-gun-411"], dice=[2]),
        scene("german-fire", assault(4, "313"), tower(), dice=[6]),
        scene("demolition", squad(2, "222"), dice=(1, 1), port={"charges": {"222": Charges("d", at_risk=True)}}),
        scene("ship-withdrawal", dice=[1]),
        scene(strike, light(), args=("315", Blast.DAMAGED)),
        scene(strike, args=("315", Blast.DAMAGED), port={"damaged": ["315"]}),
        scene(strike, args=("211", Blast.DESTROYED)),
        scene(strike, args=("441", Blast.DESTROYED)),
    ]  # fmt: skip
    return [rule for each in scenes for rule in each]


def test_every_paragraph_of_the_index_is_cited_by_an_event_a_decision_or_a_phase_and_no_other():
    cited = {*in_rare_positions(), *in_the_game_log(), *with_real_dice()}
    cited |= {*in_a_seeded_game(1, "historical"), *in_a_seeded_game(2, "standard", ["no-bombing-raid", "u-593"])}

    assert cited == INDEX | SCENARIOS
