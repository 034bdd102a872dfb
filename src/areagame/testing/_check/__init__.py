"""The conformance check: seeded games that hold any plugin to what the engine promises of it."""

import os
from collections.abc import Iterable

from areagame._engine.game import checked_seed
from areagame._engine.history import Setup
from areagame._model.errors import AreagameError, hint
from areagame._model.secrets import secret_fields
from areagame._plugins.assembly import build
from areagame._plugins.recipe import HouseRules, Recipe, recipe_for
from areagame._rules.ruleset import RuleSet
from areagame.testing._check.copies import check_copies
from areagame.testing._check.hashing import check_set_order
from areagame.testing._check.playing import Trial, styles
from areagame.testing._check.report import Report, unknown_rule
from areagame.testing._check.watchdog import Watchdog

GAMES = 12


def check(
    scenario: object,
    *,
    variants: Iterable[object] = (),
    rules: Iterable[HouseRules] = (),
    games: int = GAMES,
    seed: int = 1,
    saves: str | os.PathLike[str] | None = None,
) -> Report:
    """Does what `areagame check` does, and raises `AssertionError` with the report if there is any fault.

    The saves that repeat the faults go into the folder `saves`, or else a new temporary one. The report that is
    returned has `remarks`, in `unfired` the rules that no event or decision cited, and in `untaken` the branches
    that no printed opponent took.
    """
    __tracebackhide__ = True
    report = examine(recipe_for(scenario, variants, rules), games, seed, saves)
    if report.faults:
        raise AssertionError(str(report))
    return report


def examine(recipe: Recipe, games: int, seed: int, saves: str | os.PathLike[str] | None) -> Report:
    if not isinstance(games, int) or games < 1:
        raise AreagameError(f"The check needs at least one game, not {games!r:.40}.")
    checked_seed(checked_seed(seed) + games)
    report = Report(recipe, saves)
    try:
        build(Recipe(recipe.plugins))
    except AreagameError as error:
        report.add("loading", str(error))
        return report
    rules = build(recipe)  # a mistake in a house rule is bad input, and no fault of the plugin
    _check_components(rules, report)
    ways, records = styles(rules), []
    with Watchdog() as watchdog:
        for number in range(games):
            trial = Trial(Setup(recipe, rules, seed + number), report, watchdog)
            record = trial.play(ways[(seed + number - 1) % len(ways)])
            report.games += 1
            if record is not None and check_copies(record, report, watchdog):
                records.append(record)
            if any(fault.kind == "endless" for fault in report.faults):
                break
    check_set_order(records, report)
    if records:  # games that broke off say nothing of what could fire
        report.unfired = [id for id in rules.index if id not in report.cited]
        branches = ((id, branch) for id, opponent in rules.opponents.items() for branch in opponent.branches())
        report.untaken = [" ".join(each) for each in branches if each not in report.taken]
    return report


def _check_components(rules: RuleSet, report: Report) -> None:
    if cut_off := rules.board.unreachable():
        report.add("unreachable", f"No route leads to {', '.join(cut_off)} from the rest of the map.")
    citing = [
        *((f'The opponent "{id}"', rule) for id, opponent in rules.opponents.items() for rule in opponent.cites()),
        *((f'The phase "{phase.id}"', phase.rule) for stage in rules.stages for phase in stage),
        *((f'The table "{chart.id}"', chart.rule) for chart in rules.charts.values()),
        *(
            (f'The doctrine "{doctrine.id}"', rule)
            for doctrine in rules.doctrines.values()
            for rule in (doctrine.rule, *(priority.rule for priority in doctrine.priorities if priority.rule))
        ),
    ]
    for who, rule in citing:
        if rule not in rules.index:
            report.add("unknown-rule", unknown_rule(who, rule), key=rule)
    owners = [*(side.id for side in rules.sides), "nobody"]
    for kind in rules.tags:
        for name, owner in secret_fields(kind):
            if owner is not None and owner not in owners:
                text = f'{kind.__name__}.{name} is a Secret of "{owner}", which is no side.'
                report.add("side", f"{text} {hint(owner, owners)}")
