"""`areagame list`, `rules` and `odds`."""

from typing import TYPE_CHECKING, Annotated, Any

from areagame._cli.output import say, say_json, tell
from areagame._cli.shared import UNCHANGED, Changes, Json, Plugins, ScenarioOrSave, argument, option

if TYPE_CHECKING:
    from areagame._plugins.finding import Plugin

_MARGIN = 12


def list_games(plugins: Plugins = None, as_json: Json = False) -> None:
    """List the scenarios, with their variants and players."""
    from areagame._plugins import finding

    at_hand = [finding.given(file) for file in plugins or ()]
    ids = [*finding.scenario_ids(), *(each.about.id for each in at_hand if each.about.variant_of is None)]
    games = finding.those_that_load(ids, lambda id: _entry(id, at_hand))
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


def _entry(id: str, at_hand: "list[Plugin]") -> dict[str, Any]:
    from areagame._bots.playing import names
    from areagame._plugins import finding
    from areagame._plugins.assembly import build
    from areagame._plugins.recipe import recipe_for

    scenario = finding.scenario(id, at_hand)
    built = build(recipe_for(scenario))
    return {
        "title": built.title,
        "description": built.plugins[0].description,
        "sides": list(built.deciders),
        "automated": [side.id for side in built.sides if side.automated],
        "variants": finding.variants(scenario, at_hand),
        "players": names(built),
    }


def rules(
    source: ScenarioOrSave,
    rule: Annotated[
        str | None, argument("[RULE]", "A rule's number, a chapter's, a doctrine's id, or words to look for.")
    ] = None,
    changes: Changes = UNCHANGED,
    decisions: Annotated[
        bool, option("--decisions", "List the kinds of decision, with their verbs and types of value.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Look up the rules."""
    from areagame._cli.reference import find_rules, show_decisions, show_rules

    if decisions:
        show_decisions(changes.game(source).setup, rule, as_json)
        return
    built = changes.rule_set(source)
    found = find_rules(built, rule)
    if as_json:
        say_json(found)
    else:
        show_rules(built, found)


def odds(
    source: ScenarioOrSave,
    table: Annotated[str | None, argument("[TABLE]", "Leave it out to list the tables.")] = None,
    modifier: Annotated[int, option("--modifier N", "Added to the roll.")] = 0,
    changes: Changes = UNCHANGED,
    as_json: Json = False,
) -> None:
    """Show the exact odds of a table."""
    from areagame._cli.reference import find_chart, odds_as_data, show_odds, show_tables

    built = changes.rule_set(source)
    chart = None if table is None else find_chart(built, table)
    if chart is not None and as_json:
        say_json({"table": chart.id, **odds_as_data(chart, modifier)})
    elif chart is not None:
        show_odds(chart, modifier)
    elif as_json:
        say_json(list(built.charts))
    else:
        show_tables(built)
