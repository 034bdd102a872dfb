"""Answers three questions about Raid on St. Nazaire, as tables for docs/studies.md.

python benchmarks/questions.py [--games 1000] [--workers N] [--only variants|plans|versions]
"""

import argparse
from pathlib import Path

import areagame

RAID, SIDE = "st-nazaire", "british"
VARIANTS = ("no-bombing-raid", "u-593")
GAME_LOGS = sorted(Path(__file__).with_name("game-logs").glob("*.toml"))
QUESTIONS = ("variants", "plans", "versions")
VERSIONS = (RAID, "iron-coast", "chariot", "memoir44")


def played(scenario, **terms):
    study = areagame.simulate(scenario, **terms)
    if study.crashes:
        raise SystemExit(str(study))
    return study


def cell(estimate, form):
    return f"{estimate.value:{form}} ({estimate.low:{form}} to {estimate.high:{form}})"


def table(heading, columns, rows):
    print(f"\n### {heading}\n\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def changes(ways, usual, terms):
    """A row for the unchanged raid, and one for each way to change it."""
    yield "unchanged", f"{usual.score(SIDE).value:.1f}", "", f"{usual.win_rate(SIDE).value:.1%}", ""
    for name, way in ways.items():
        changed = played(RAID, **way, **terms)
        found = areagame.Comparison(usual, changed)
        points, wins = cell(found.score(SIDE), "+.1f"), cell(found.win_rate(SIDE), "+.1%")
        yield name, f"{changed.score(SIDE).value:.1f}", points, f"{changed.win_rate(SIDE).value:.1%}", wins


def versions(terms):
    for scenario in VERSIONS:
        study = played(scenario, **terms)
        turns = sum(game.turns for game in study.results) / study.games
        destroyed = cell(study.measure("targets destroyed"), ".1f")
        yield f"`{scenario}`", cell(study.win_rate(SIDE), ".0%"), destroyed, f"{turns:.1f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--workers", type=int)
    parser.add_argument("--only", action="append", choices=QUESTIONS)
    terms = vars(parser.parse_args())
    asked = terms.pop("only") or QUESTIONS
    columns = ("Score", "Change", "Wins", "Change")
    usual = None if asked == ["versions"] else played(RAID, **terms)
    if "variants" in asked:
        variants = {f"`{each}`": {"variants": [each]} for each in VARIANTS} | {"both": {"variants": VARIANTS}}
        table("What is each variant worth?", ("Variant", *columns), changes(variants, usual, terms))
    if "plans" in asked:
        plans = {f"`{file.name}`": {"rules": [file]} for file in GAME_LOGS}
        table("Does another Game Log beat the 1942 plan?", ("Game Log", *columns), changes(plans, usual, terms))
    if "versions" in asked:
        table("How do the four raids compare?", ("Game", "British wins", "Targets destroyed", "Turns"), versions(terms))


if __name__ == "__main__":
    main()
