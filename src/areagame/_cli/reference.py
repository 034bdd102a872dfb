"""The rule index and the odds of tables, as the commands and the prompt in play both show them."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from typing import Any

from areagame._bots.vocabulary import importable_name, vocabulary
from areagame._cli.output import say, say_json, tell, width
from areagame._engine.history import Setup
from areagame._engine.status import sheet_text
from areagame._model.errors import AreagameError, fold, hint, resolve
from areagame._model.picture import Sheet
from areagame._model.text import listed, percent
from areagame._rules.opponents import Box
from areagame._rules.ruleset import RuleSet
from areagame._rules.tables import Chart, spelt

_WIDEST_ID = 12
_FULL_BAR = 24


def find_rules(rules: RuleSet, wanted: str | None) -> dict[str, str]:
    """A rule with those under it, or failing that the rules that use some words. With nothing wanted, all of them."""
    if not wanted:
        return dict(rules.index)
    found = {id: text for id, text in rules.index.items() if _is_under(fold(id), fold(wanted))}
    found |= {each.rule: rules.index.get(each.rule, "") for id, each in rules.outlines().items() if id == fold(wanted)}
    if not found and re.search(r"[^\W\d]", wanted):
        words = fold(wanted).split("-")
        found = {id: text for id, text in rules.index.items() if all(word in fold(f"{id} {text}") for word in words)}
    if not found:
        raise AreagameError(f'{rules.id} has no rule "{wanted}". {hint(wanted, rules.index)}')
    return found


def _is_under(id: str, heading: str) -> bool:
    """7.21 is under 7.2 and under 7, but 10.1 is not under 1."""
    is_decimal = re.fullmatch(r"\d+\.\d*", heading) is not None
    return id == heading or id.startswith(heading if is_decimal else f"{heading}.")


def show_rules(rules: RuleSet, found: Mapping[str, str]) -> None:
    margin = min(max(map(len, found), default=0), _WIDEST_ID)
    outlines = rules.outlines().values()
    for id, summary in found.items():
        tables = [chart.id for chart in rules.charts.values() if chart.rule == id]
        see = f" (See the odds of {listed(tables)}.)" if tables else ""
        if len(id) > margin:
            say(id, "dim")
        tell(summary + see, lead=f"{id if len(id) <= margin else '':<{margin}}  ")
        for outline in (each for each in outlines if each.rule == id):
            indent = " " * (margin + 2)
            tell(f"The {outline.form} {outline.id}:", "bold", lead=indent)
            _show_boxes(outline.boxes, indent + "  ")
            tell(outline.otherwise, lead=indent + "  ")


def _show_boxes(boxes: Sequence[Box], indent: str) -> None:
    for number, box in enumerate(boxes, 1):
        notes = f" [{'; '.join(box.notes)}]" if box.notes else ""
        tell(box.text + notes, lead=f"{indent}{number}. ")
        for label, branch in box.branches:
            if branch:
                tell(f"{label}:", "dim", lead=indent + "   ")
                _show_boxes(branch, indent + "     ")


def show_decisions(setup: Setup, wanted: str | None, as_json: bool) -> None:
    kinds, games = vocabulary(Setup(setup.recipe, setup.rules, setup.seed))
    if wanted:
        kinds = {(name := resolve(wanted, kinds, f"{setup.rules.id} has no decision of the kind")): kinds[name]}
    if as_json:
        say_json({name: kind.to_dict() for name, kind in kinds.items()})
        return
    for name, kind in kinds.items():
        tell(f"{name} ({'; '.join(', '.join(sorted(each)) for each in (kind.sides, kind.rules) if each)})", "bold")
        tell(kind.example, "dim", lead="  ")
        for verb, types in kind.verbs.items():
            tell(" | ".join(sorted(map(importable_name, types))), lead=f"  {verb:<{max(map(len, kind.verbs))}}  ")
    say()
    tell(f"Each verb is followed by the type of its options' `value`. These came up in {games} trial games.", "dim")


def find_chart(rules: RuleSet, table: str) -> Chart[Any]:
    return rules.charts[resolve(table, rules.charts, f"{rules.id} has no table")]


def odds_of(chart: Chart[Any], modifier: int) -> dict[str, Fraction]:
    """The chance of each result, with the table's standing modifiers counted in."""
    shift = modifier + sum(each.value for each in chart.standing)
    return {spelt(result): chance for result, chance in chart.odds(shift).items()}


def show_tables(rules: RuleSet) -> None:
    rows = tuple((chart.id, str(chart.dice), chart.rule) for chart in rules.charts.values())
    if rows:
        say(sheet_text(Sheet(f"Tables of {rules.title}", ("Table", "Dice", "Rule"), rows), width()))
    else:
        tell(f"{rules.title} rolls on no tables.")


def odds_as_data(chart: Chart[Any], modifier: int) -> dict[str, Any]:
    if chart.columns:
        return {"columns": {heading: odds_as_data(each, modifier)["odds"] for heading, each in chart.columns.items()}}
    return {"odds": {result: str(each) for result, each in odds_of(chart, modifier).items()}}


def _result_sheet(chart: Chart[Any], modifier: int) -> tuple[tuple[str, ...], tuple[tuple[str, ...], ...]]:
    totals: dict[str, list[str]] = {}
    for result, run in groupby(chart.rows, key=lambda total: spelt(chart.rows[total])):
        first, *rest = run
        totals.setdefault(result, []).append(f"{first}-{rest[-1]}" if rest else str(first))
    odds = odds_of(chart, modifier)
    chances = {result: odds.get(result, Fraction(0)) for result in totals}
    rows = tuple(
        (", ".join(totals[result]), result, str(chance), percent(chance).rjust(4), "#" * round(chance * _FULL_BAR))
        for result, chance in chances.items()
    )
    return ("Total", "Result", "Chance"), rows


def _column_sheet(chart: Chart[Any], modifier: int) -> tuple[tuple[str, ...], tuple[tuple[str, ...], ...]]:
    """The table as printed, and under it the chance of each result in each column."""
    odds = [odds_of(column, modifier) for column in chart.columns.values()]
    printed = [(str(total), *map(spelt, row)) for total, row in chart.rows.items()]
    results = dict.fromkeys(result for column in odds for result in column)
    chances = [(result, *(str(column.get(result, "-")) for column in odds)) for result in results]
    return ("Total", *chart.columns), (*printed, ("Chance",), *chances)


def show_odds(chart: Chart[Any], modifier: int) -> None:
    columns, rows = (_column_sheet if chart.columns else _result_sheet)(chart, modifier)
    roll = ", ".join([str(chart.dice), *map(str, chart.standing), *([f"{modifier:+d}"] if modifier else [])])
    say(sheet_text(Sheet(f"{chart.id} (rule {chart.rule}): {roll}", columns, rows), width()))
    if chart.added:
        tell(f"Not counted, since the position decides them: {listed(each.name for each in chart.added)}.")
