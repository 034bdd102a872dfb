"""`areagame simulate`, `compare`, `sweep`, `sensitivity` and `tune`."""

import re
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import typer
from attrs import evolve

import areagame
from areagame._cli.shared import Changes, Scenario, ScenarioOrSave, argument, option, players_by_side
from areagame._cli.study_options import USUAL, Options
from areagame._model.errors import AreagameError

if TYPE_CHECKING:
    from areagame._plugins.finding import Plugin

Games = Annotated[int, option("--games N", "How many seeds to play.")]
Events = Annotated[str | None, option("--events FILE", "Write a row for each event, with its table and result.")]
Versus = Annotated[list[str] | None, option("--versus SIDE=NAME", "A bot that plays in B alone.")]
BaseVariants = Annotated[list[str] | None, option("--base-variant V", "A variant for A and B.")]
BaseRules = Annotated[list[str] | None, option("--base-rules FILE", "House rules for A and B.")]
Keys = Annotated[list[str], argument("KEY [KEY]", "A dotted path: parameters.last-turn, or tables.ID for a modifier.")]
Values = Annotated[list[str], option("--values LIST", "Such as 4,6,8 or -2..2 or 10..30..5. Once for each key.")]
Ranked = Annotated[
    list[str] | None, option("--vary KEY[=LOW..HIGH]", "Only this key, or a section's numbers. Repeatable.")
]
Side = Annotated[str | None, option("--side SIDE", "Whose wins or score. By default the first.")]
By = Annotated[str, option("--by FIGURE", "What to rank by: wins, score or a measure.")]
Varied = Annotated[
    list[str], option("--vary KEY=RANGE", "A key and its values, as 10..20 or 0.5..2.0 or a,b. Repeatable.")
]
Target = Annotated[str | None, option("--target SIDE=RATE", "A win rate, such as british=0.5.")]
Maximise = Annotated[
    str | None, typer.Option("--maximise", "--maximize", metavar="SIDE", help="Find this side's best score.")
]
Budget = Annotated[int, option("--games N", "How many games the search may play in all.")]
Confirm = Annotated[int, option("--confirm N", "How many fresh seeds to try the answer on.")]
Out = Annotated[str | None, option("--out FILE", "Write the answer as a house-rule file.")]


def simulate(scenario: ScenarioOrSave, games: Games = 1000, events: Events = None, options: Options = USUAL) -> None:
    """Let bots play many games, and show who wins and by how much. From a save, they play on with new dice."""
    start, changes, plugins = _start(scenario, options)
    terms = _terms(changes, options.rules, options.players)
    study = partial(areagame.simulate, start, games=games, events=bool(events), **terms)
    options.run(study, plugins, [scenario], events=events)


def compare(
    scenario: ScenarioOrSave,
    games: Games = 1000,
    versus: Versus = None,
    base_variants: BaseVariants = None,
    base_rules: BaseRules = None,
    options: Options = USUAL,
) -> None:
    """Set house rules, variants or a bot against the unchanged game, on the same seeds.

    A is the unchanged game, and B has --variant, --rules and --versus. --player plays in both, but if it is the only
    change, it is set against the standard bot. From a save, only bots can be compared.
    """
    variants, rules = [*(base_variants or ()), *(options.variants or ())], [*(base_rules or ()), *(options.rules or ())]
    start, changes, plugins = _start(scenario, evolve(options, variants=variants, rules=rules))
    shared, players = len(base_variants or ()), options.players
    if not (changes[shared:] or options.rules or versus):
        players, versus = None, players
    b = _terms(changes[shared:], options.rules, versus)
    if not any(b.values()):
        raise AreagameError("There is nothing to compare. Give --variant, --rules or --versus.")
    terms = _terms(changes[:shared], base_rules, players)
    options.run(partial(areagame.compare, start, b=b, games=games, **terms), plugins, [scenario], base_rules, versus)


def sweep(scenario: Scenario, keys: Keys, values: Values, games: Games = 1000, options: Options = USUAL) -> None:
    """Try several values of one component, or every pair of values of two, on the same seeds."""
    from areagame._lab import studies
    from areagame._lab.keys import typed_values

    if not len(keys) == len(values) <= 2:
        raise AreagameError("A sweep takes one key or two, and --values once for each.")
    tried = [typed_values(each, studies.MOST_VALUES) for each in values]
    swept = (keys, tried) if len(keys) == 2 else (keys[0], tried[0])
    _run(options, scenario, studies.sweep, *swept, games=games)


def sensitivity(
    scenario: Scenario,
    vary: Ranked = None,
    side: Side = None,
    by: By = "wins",
    games: Games = 200,
    options: Options = USUAL,
) -> None:
    """Rank the game's numbers and tables by their effect.

    Each in turn plays the same seeds at a low and a high value: a number a fifth each way, and a table with -1 and +1.
    """
    _run(options, scenario, areagame.sensitivity, _by_key(vary or []), games=games, side=side, by=by)


def tune(
    scenario: Scenario,
    vary: Varied,
    target: Target = None,
    maximise: Maximise = None,
    out: Out = None,
    games: Budget = 2000,
    confirm: Confirm = 1000,
    options: Options = USUAL,
) -> None:
    """Find the least change that gives a win rate, or the values that give the best score.

    The answer is then tried on fresh seeds. Give --target or --maximise.
    """
    varied = _by_key(vary)
    for key, values in varied.items():
        if values is None:
            raise AreagameError(f"--vary needs the values after the key, as in {key}=10..20.")
    goal = {"target": None if target is None else _target(target), "maximise": maximise}
    _run(options, scenario, areagame.tune, varied, out=out, games=games, confirm=confirm, **goal)


def _start(source: str, given: Changes) -> "tuple[object, list[Plugin], list[Plugin]]":
    """The scenario or the saved game, the variants to add to it, and all the plugins that it is played by."""
    if given.is_save(source):
        game = given.game(source)
        return game, [], [*game.machine.recipe.plugins]
    found, changes = given.found(source)
    return found, changes, [found, *changes]


def _run(options: Options, scenario: str, study: Any, *what: object, out: str | None = None, **how: object) -> None:
    if options.is_save(scenario):
        raise AreagameError(f"{scenario}: give a scenario. A save keeps its own rules, which this study would change.")
    found, changes = options.found(scenario)
    terms = _terms(changes, options.rules, options.players)
    options.run(partial(study, found, *what, **how, **terms), [found, *changes], out=out)


def _terms(variants: "list[Plugin]", rules: list[str] | None, players: list[str] | None) -> dict[str, Any]:
    return {"variants": variants, "rules": rules or (), "players": players_by_side(players)}


def _by_key(given: list[str]) -> dict[str, str | None]:
    varied: dict[str, str | None] = {}
    for key, equals, values in (each.partition("=") for each in given):
        if key.strip() in varied:
            raise AreagameError(f"{key.strip()} is varied twice.")
        varied[key.strip()] = values if equals else None
    return varied


def _target(typed: str) -> dict[str, float]:
    found = re.fullmatch(r"\s*(.+?)\s*=\s*(\d{1,3}(?:[.,]\d{0,9})?|[.,]\d{1,9})\s*(%?)\s*", typed)
    if found is None:
        raise AreagameError(f'--target takes SIDE=RATE, with a rate such as 0.5 or 50%, not "{typed}".')
    return {found[1]: float(found[2].replace(",", ".")) / (100 if found[3] else 1)}
