"""The arguments and options that commands have in common, and what they open."""

import inspect
import warnings
from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import attrs
import typer

from areagame._cli.output import only_json
from areagame._model.errors import AreagameError, Notice, match

if TYPE_CHECKING:
    from areagame._engine.game import Game
    from areagame._plugins.finding import Plugin
    from areagame._plugins.recipe import Recipe
    from areagame._rules.ruleset import RuleSet


def argument(name: str, help: str) -> Any:
    return typer.Argument(metavar=name, help=help)


def option(spelt: str, help: str, **more: Any) -> Any:
    """It is spelt as the help shows it: "--side SIDE", or a switch alone."""
    name, _, value = spelt.partition(" ")
    return typer.Option(name, metavar=value or None, help=help, **more)


def _as_json(context: typer.Context, asked: bool) -> bool:
    if asked:
        context.with_resource(only_json())
    return asked


Scenario = Annotated[str, argument("SCENARIO", "An id from `areagame list`, or a FILE.py.")]
ScenarioOrSave = Annotated[str, argument("SCENARIO-OR-SAVE", "An id from `areagame list`, a FILE.py, or a saved game.")]
Folder = Annotated[Path, argument("DIR", "It is made if need be.")]
Seed = Annotated[int | None, option("--seed N", "The same seed gives the same dice.")]
Variants = Annotated[list[str] | None, option("--variant V", "A variant. Repeatable.")]
Rules = Annotated[list[str] | None, option("--rules FILE", "A house-rule file. Repeatable.")]
Plugins = Annotated[
    list[str] | None, option("--plugin FILE.py", "A scenario or variant that is not installed. Repeatable.")
]
Players = Annotated[
    list[str] | None, option("--player SIDE=NAME", "The bot that plays a side: a name, or FILE.py:NAME.")
]
Json = Annotated[bool, option("--json", "Print one JSON value and nothing else.", callback=_as_json)]

Force = Annotated[bool, option("--force", "Replace files that are not areagame's own unedited output.")]
Several = Sequence[str] | None


@attrs.frozen(kw_only=True)
class Changes:
    """The options that say which form of a game is meant."""

    variants: Variants = None
    rules: Rules = None
    plugins: Plugins = None

    def is_save(self, source: str) -> bool:
        """Whether a SCENARIO-OR-SAVE names a save. A scenario's id wins over a file of the same name."""
        from areagame._plugins.finding import given, scenario_ids

        ids = [*scenario_ids(), *(given(file).about.id for file in self.plugins or ())]
        if source.endswith(".py") or match(source, ids):
            return False
        is_path = source.casefold().endswith(".toml") or Path(source).name != source
        return is_path or source in [each.name for each in Path().iterdir() if each.is_file()]

    def found(self, scenario: str) -> "tuple[Plugin, list[Plugin]]":
        """A scenario and its variants. A variant that is given with `--plugin` need not be named too."""
        from areagame._plugins import finding

        at_hand = [finding.given(file) for file in self.plugins or ()]
        found = finding.scenario(scenario, at_hand)
        named = [finding.variant(each, found, at_hand) for each in self.variants or ()]
        unnamed = [each for each in at_hand if each.about.variant_of is not None and each not in named]
        return found, [*named, *(finding.variant(each, found) for each in unnamed)]

    def recipe(self, scenario: str) -> "Recipe":
        from areagame._plugins.recipe import recipe_for

        return recipe_for(*self.found(scenario), self.rules or ())

    def game(self, source: str, seed: int | None = None, undo: Any = None) -> "Game":
        """A new game of a scenario, or a saved one. `new_game` checks the spelling of `undo`."""
        from areagame._engine.game import load, new_game

        if not self.is_save(source):
            scenario, found = self.found(source)
            return new_game(scenario, seed, variants=found, rules=self.rules or (), undo=undo or "free")
        fixed = {"--seed": seed, "--variant": self.variants or None, "--rules": self.rules or None, "--undo": undo}
        if given := next((name for name, value in fixed.items() if value is not None), None):
            raise AreagameError(f"{source} is a saved game, which keeps what it was started with. Leave out {given}.")
        game = load(source, plugins=self.plugins or ())
        for notice in game.notices:
            warnings.warn(notice, Notice, stacklevel=2)
        return game

    def rule_set(self, source: str) -> "RuleSet":
        """That of a scenario, or the one that a saved game is played by."""
        from areagame._plugins.assembly import build

        return self.game(source).rules if self.is_save(source) else build(self.recipe(source))


UNCHANGED = Changes()


def gathering(command: Callable[..., None]) -> Callable[..., None]:
    """Shows Typer each field of a command's `Changes` as an option. The command then gets them as one."""
    own = inspect.signature(command).parameters.values()
    if (group := next((each for each in own if isinstance(each.default, Changes)), None)) is None:
        return command
    fields = inspect.signature(group.annotation).parameters

    @wraps(command)
    def gathered(**given: Any) -> None:
        changes = group.annotation(**{name: given.pop(name) for name in fields})
        command(**given, **{group.name: changes})

    shown = [
        each.replace(kind=each.KEYWORD_ONLY) for one in own for each in (fields.values() if one is group else [one])
    ]
    gathered.__signature__ = inspect.Signature(shown)  # type: ignore[attr-defined]
    return gathered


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
