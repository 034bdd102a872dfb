"""`areagame list`, `rules` and `odds`."""

import warnings
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import typer

from areagame._cli.output import say, say_json, tell
from areagame._cli.shared import Json, Plugins, Rules, ScenarioOrSave, Variants, open_game, open_rules
from areagame._model.errors import AreagameError, Notice

if TYPE_CHECKING:
    from areagame._plugins.finding import Plugin

_MARGIN = 12


def list_games(plugins: Plugins = None, as_json: Json = False) -> None:
    """List the scenarios, with their variants and players."""
    from areagame._plugins import finding

    at_hand = [finding.given(file) for file in plugins or ()]
    ids = [*finding.scenario_ids(), *(each.about.id for each in at_hand if each.about.variant_of is None)]
    games = _those_that_load({id: partial(_entry, id, at_hand) for id in ids})
    if as_json:
        say_json(games)
        return
    for id, game in games.items():
        tell(id if game["title"] == id else f"{id}: {game['title']}", "bold")
        tell(game["description"], lead="  ")
        _list("Sides", [", ".join([*game["sides"], *(f"{side} (by the rules)" for side in game["automated"])])])
        _list("Variants", [f"{name}: {text}" for name, text in game["variants"].items()])
        _list("Players", [", ".join(game["players"])])
        say()
    tell("Play one with: areagame play SCENARIO")


def _list(heading: str, lines: list[str]) -> None:
    for number, line in enumerate(lines):
        tell(line, lead=f"  {'' if number else heading}".ljust(_MARGIN))


def _those_that_load(loaders: dict[str, Callable[[], Any]]) -> dict[str, Any]:
    loaded = {}
    for id, load in loaders.items():
        try:
            loaded[id] = load()
        except AreagameError as error:
            warnings.warn(str(error), Notice, stacklevel=2)
    return loaded


def _entry(id: str, at_hand: "list[Plugin]") -> dict[str, Any]:
    from areagame._bots.playing import names
    from areagame._plugins import finding
    from areagame._plugins.assembly import build
    from areagame._plugins.recipe import recipe_for

    def described(variant: str) -> str:
        return finding.variant(variant, scenario, at_hand).about.description

    scenario = finding.scenario(id, at_hand)
    built = build(recipe_for(scenario))
    variants = finding.variant_ids(scenario, at_hand)
    return {
        "title": built.title,
        "description": built.plugins[0].description,
        "sides": list(built.deciders),
        "automated": [side.id for side in built.sides if side.automated],
        "variants": _those_that_load({variant: partial(described, variant) for variant in variants}),
        "players": names(built),
    }


def rules(
    source: ScenarioOrSave,
    rule: Annotated[
        str | None,
        typer.Argument(metavar="[RULE]", help="A rule's number, a chapter's, a doctrine's id, or words to look for."),
    ] = None,
    variants: Variants = None,
    house_rules: Rules = None,
    plugins: Plugins = None,
    decisions: Annotated[
        bool, typer.Option("--decisions", help="List the kinds of decision, with their verbs and types of value.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Look up the rules."""
    from areagame._cli.reference import find_rules, show_decisions, show_rules

    if decisions:
        show_decisions(open_game(source, None, variants, house_rules, plugins).setup, rule, as_json)
        return
    built = open_rules(source, variants, house_rules, plugins)
    found = find_rules(built, rule)
    if as_json:
        say_json(found)
    else:
        show_rules(built, found)


def odds(
    source: ScenarioOrSave,
    table: Annotated[str | None, typer.Argument(metavar="[TABLE]", help="Leave it out to list the tables.")] = None,
    modifier: Annotated[int, typer.Option("--modifier", metavar="N", help="Added to the roll.")] = 0,
    variants: Variants = None,
    house_rules: Rules = None,
    plugins: Plugins = None,
    as_json: Json = False,
) -> None:
    """Show the exact odds of a table."""
    from areagame._cli.reference import find_chart, odds_as_data, show_odds, show_tables

    built = open_rules(source, variants, house_rules, plugins)
    chart = None if table is None else find_chart(built, table)
    if chart is not None and as_json:
        say_json({"table": chart.id, **odds_as_data(chart, modifier)})
    elif chart is not None:
        show_odds(chart, modifier)
    elif as_json:
        say_json(list(built.charts))
    else:
        show_tables(built)
