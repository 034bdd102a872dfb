"""The arguments and options that commands have in common, and what they open."""

import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from areagame._cli.output import only_json
from areagame._model.errors import AreagameError, Notice, match

if TYPE_CHECKING:
    from areagame._engine.game import Game
    from areagame._plugins.finding import Plugin
    from areagame._rules.ruleset import RuleSet


def _as_json(context: typer.Context, asked: bool) -> bool:
    if asked:
        context.with_resource(only_json())
    return asked


Scenario = Annotated[str, typer.Argument(metavar="SCENARIO", help="An id from `areagame list`, or a FILE.py.")]
ScenarioOrSave = Annotated[
    str, typer.Argument(metavar="SCENARIO-OR-SAVE", help="An id from `areagame list`, a FILE.py, or a saved game.")
]
Seed = Annotated[int | None, typer.Option("--seed", metavar="N", help="The same seed gives the same dice.")]
Variants = Annotated[list[str] | None, typer.Option("--variant", metavar="V", help="A variant. Repeatable.")]
Rules = Annotated[list[str] | None, typer.Option("--rules", metavar="FILE", help="A house-rule file. Repeatable.")]
Plugins = Annotated[
    list[str] | None,
    typer.Option("--plugin", metavar="FILE.py", help="A scenario or variant that is not installed. Repeatable."),
]
Players = Annotated[
    list[str] | None,
    typer.Option("--player", metavar="SIDE=NAME", help="The bot that plays a side: a name, or FILE.py:NAME."),
]
Json = Annotated[bool, typer.Option("--json", callback=_as_json, help="Print one JSON value and nothing else.")]

Several = Sequence[str] | None


def find_plugins(scenario: str, variants: Several = None, plugins: Several = None) -> "tuple[Plugin, list[Plugin]]":
    """A scenario and its variants, as `new_game` takes them. A variant given with `--plugin` need not be named too."""
    from areagame._plugins import finding

    at_hand = [finding.given(file) for file in plugins or ()]
    found = finding.scenario(scenario, at_hand)
    named = [finding.variant(each, found, at_hand) for each in variants or ()]
    unnamed = [each for each in at_hand if each.about.variant_of is not None and each not in named]
    return found, [*named, *(finding.variant(each, found) for each in unnamed)]


def is_save(source: str, plugins: Several = None) -> bool:
    """Whether a SCENARIO-OR-SAVE names a save. A scenario's id wins over a file of the same name."""
    from areagame._plugins import finding

    ids = [*finding.scenario_ids(), *(finding.given(file).about.id for file in plugins or ())]
    if source.endswith(".py") or match(source, ids):
        return False
    return source.casefold().endswith(".toml") or Path(source).name != source or source in _files_here()


def _files_here() -> list[str]:
    return [each.name for each in Path().iterdir() if each.is_file()]


def open_game(
    source: str,
    seed: int | None = None,
    variants: Several = None,
    rules: Several = None,
    plugins: Several = None,
    undo: Literal["free", "strict"] | None = None,
) -> "Game":
    """A new game of a scenario, or a saved one."""
    from areagame._engine.game import load, new_game

    if not is_save(source, plugins):
        scenario, found = find_plugins(source, variants, plugins)
        return new_game(scenario, seed, variants=found, rules=rules or (), undo=undo or "free")
    fixed = {"--seed": seed, "--variant": variants or None, "--rules": rules or None, "--undo": undo}
    for option, value in fixed.items():
        if value is not None:
            raise AreagameError(f"{source} is a saved game, which keeps what it was started with. Leave out {option}.")
    game = load(source, plugins=plugins or ())
    for notice in game.notices:
        warnings.warn(notice, Notice, stacklevel=2)
    return game


def open_rules(source: str, variants: Several = None, rules: Several = None, plugins: Several = None) -> "RuleSet":
    """The rule set of a scenario, or the one that a saved game is played by."""
    from areagame._plugins.assembly import build
    from areagame._plugins.recipe import recipe_for

    if is_save(source, plugins):
        return open_game(source, None, variants, rules, plugins).rules
    return build(recipe_for(*find_plugins(source, variants, plugins), rules or ()))


def players_by_side(pairs: Several) -> dict[str, str]:
    """What the `--player` options say."""
    players: dict[str, str] = {}
    for pair in pairs or ():
        side, _, name = (part.strip() for part in pair.partition("="))
        if not side or not name:
            raise AreagameError(f'--player takes SIDE=NAME, with a side and a player from `areagame list`: "{pair}".')
        if match(side, players):
            raise AreagameError(f"--player names the {side} side twice.")
        players[side] = name
    return players
