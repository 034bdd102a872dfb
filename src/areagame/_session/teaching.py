"""What a newcomer is told: from a scenario's guide, or else from what any scenario declares."""

import re
from collections.abc import Sequence
from typing import Any

from areagame._model.decisions import DICE, Decision
from areagame._model.events import Event
from areagame._model.options import Option
from areagame._model.text import listed
from areagame._plugins.recipe import several
from areagame._rules.ruleset import TURN, RuleSet
from areagame._rules.viewpoint import Viewpoint

_CODE = re.compile(r"[B-HJ-Z]|[A-Z]+\d+|[A-Z]{2,}|\d{3,}")
"""A place's id that could not be taken for a word or a roll."""
_WINNING = re.compile(r"\b(wins?|a victory)\b")
_MOST_CITED = 4
_LINES_OF_A_DEED = 12


def goals(view: Viewpoint) -> dict[str, float]:
    """The score that wins, for each side that has one."""
    goal = view.rules.display.goal
    found = {side.id: goal(view, side.id) for side in view.rules.sides if side.scored} if goal else {}
    return {side: points for side, points in found.items() if points is not None}


def you_play(people: Sequence[str]) -> list[str]:
    """One sentence, or none if only bots play."""
    return [f"You play the {listed(map(str.capitalize, people))} side{'s' * (len(people) > 1)}."] if people else []


def briefing(view: Viewpoint, people: Sequence[str]) -> list[tuple[str, str]]:
    """Headings with their paragraphs."""
    rules, guide = view.rules, view.rules.guide
    own = dict(guide.briefing)
    seats = you_play(people) + [
        f"The {side.id.capitalize()} side is played by {'the rules' if side.automated else 'a bot'}."
        for side in rules.sides
        if side.id not in people
    ]
    needs = [f"The {side.capitalize()} side needs a score of {points:g}." for side, points in goals(view).items()]
    on_winning = several(rules.victory.rule) or [id for id, text in rules.index.items() if _WINNING.search(text)]
    cited = [f"{rules.index[id]} ({id})" for id in [*on_winning][:_MOST_CITED] if id in rules.index]
    phases = [*dict.fromkeys(phase.name for phase in rules.stages[TURN])]
    last, dice = rules.victory.last_turn, ""
    if guide.good_rolls != "mixed":
        sign = "minus" if guide.good_rolls == "low" else "plus"
        dice = f"{guide.good_rolls.capitalize()} rolls are good for whoever rolls, so a {sign} modifier helps."
    paragraphs = {
        "Who you are": " ".join([own.pop("you", rules.plugins[0].description), *seats]),
        "What wins": own.pop("goal", " ".join([*needs, *cited])),
        "How long you have": own.pop("time", f"At most {last} {guide.turn}{'s' * (last != 1)}."),
        f"Each {guide.turn}": own.pop("turn", f"{'; '.join(phases)}."),
        "The dice": own.pop("dice", dice),
    }
    return [(heading, text) for heading, text in (paragraphs | own).items() if text]


def terms(rules: RuleSet) -> dict[str, str]:
    """The guide's, with the dice of the tables and the places that options may call by a code."""
    board = rules.board
    coded = (id for id in board.places if _CODE.fullmatch(id) and id not in board.name(id).split())
    found = {id: f"On the map: {board.name(id)}." for id in coded}
    for dice in (chart.dice for chart in rules.charts.values()):
        found[str(dice)] = f"{dice.count} {'die' if dice.count == 1 else 'dice'} with {dice.sides} sides."
    return found | rules.guide.terms


def terms_in(text: str, glossary: dict[str, str]) -> dict[str, str]:
    """Those that a text uses as whole words."""

    def is_used(term: str) -> bool:
        spellings = "|".join(map(re.escape, (term, term[:1].upper() + term[1:])))
        return bool(re.search(rf"(?<!\w)(?:{spellings})s?(?!\w)", text))

    return {term: meaning for term, meaning in glossary.items() if is_used(term)}


def note(rules: RuleSet, decision: Decision) -> str:
    """What is at stake in a kind of decision."""
    return "" if decision.side == DICE else rules.guide.notes.get(decision.kind, rules.index.get(decision.rule, ""))


def reason_for(log: Sequence[Event], line: int) -> str:
    """What decided a line: a doctrine's priority, or the reason that a bot gave for the deed that it is a part of."""
    following = event = log[line]
    reason: str = event.facts().get("reason", "")
    if reason or event.kind == "reason" or not event.units:
        return reason
    for before in reversed(log[max(line - _LINES_OF_A_DEED, 0) : line]):
        if before.phase != event.phase:
            break
        if before.kind == "reason":
            return before.text if following.units[0] == event.units[0] else ""
        if not _leads_to(before, event):
            break
        following = before
    return ""


def _leads_to(before: Event, event: Event) -> bool:
    """Such as a test that the unit passed first, or the defence of its target against its other gun."""
    is_about_them = bool(before.units) and set(before.units) <= set(event.units)
    return is_about_them and event.units[0] not in before.units[1:] and (before.kind != "move" or event.kind == "move")


def merit(option: Option[Any], decision: Decision) -> str:
    """What can be said for an option that a bot has given no reason for."""
    rivals = [each.chance for each in decision.options if each.chance and each.outlook.of == option.outlook.of]
    is_best = option.chance is not None and len(set(rivals)) > 1 and option.chance == max(rivals)
    return f"no option has better odds than its {option.odds}" if is_best else ""


def ground(view: Viewpoint) -> dict[str, list[str]]:
    """Each thing that the scenario says of its terrain, with the places of which it says it."""
    describe, told = view.rules.display.ground, dict[str, list[str]]()
    for place in view.board.places if describe else ():
        told.setdefault(describe(view, place) if describe else "", []).append(place)
    return told


def refusal(view: Viewpoint, decision: Decision, place: str, unit: str | None = None) -> str:
    """Why no option of a decision leads to a place: in the scenario's words, or else by the rule that asks."""
    actor, explain = view.state.units.get(unit or decision.unit or ""), view.rules.display.refusal
    if actor is not None and explain is not None and (reason := explain(view, actor, place)):
        return reason
    whose = f" for {actor}" if actor else ""
    summary = view.rules.index.get(decision.rule, decision.prompt)
    return f"{view.board.name(place)} is not a choice{whose} now. Rule {decision.rule}: {summary}"
