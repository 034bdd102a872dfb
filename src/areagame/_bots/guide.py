"""The bot that the others start from: the scenario's `standard`, or else one that needs to know nothing of the game."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

from areagame._bots.features import SMALL_BOARD
from areagame._bots.traits import Traits
from areagame._engine.game import Game, Player, View
from areagame._model.decisions import Decision
from areagame._model.options import PASS, Option
from areagame._rules.ruleset import RuleSet

STANDARD = "standard"

Dials = Mapping[str, Mapping[str, float]]
"""By side and name."""

_LEANINGS = {
    "gain.need": (1, 0.4),
    "gain.enemies.about": (0, 0.1),
    "gain.enemies.nearest": (0, 0.2),
    "to.need": (0.05, 0.1),
    "to.wanted": (0, 0.15),
    "to.held": (0, 0.15),
    "to.enemies.beside": (0, 0.08),
    "to.friends.beside": (0, 0.05),
    "unit.strength": (0, 0.15),
    "unit.held": (0, 0.2),
    "unit.enemies.nearest": (0, 0.2),
    "target.strength": (0, 0.2),
    "target.range": (-0.2, 0.5),
    "target.closeness": (0, 3),
}
"""The usual weight of a trait in any game, and the step by which training tries it."""

_GUMBEL = [-math.log(-math.log((number + 0.5) / 64)) for number in range(64)]


def guide_of(rules: RuleSet) -> Player:
    return rules.players.get(STANDARD, instinct)


def instinct(view: View, traits: Traits | None = None) -> Option[Any]:
    """Takes the best odds, and else sends each unit toward the objectives that no friend is nearer to."""
    assert view.decision is not None
    traits, options = traits or Traits(view), view.decision.options
    whim = view.dial("whim", 0.02 if view.rules.victory.objectives else 0.5)  # with no goal it must cast about
    return max(options, key=lambda option: _urge(view, option, traits) + whim * view.pick(_GUMBEL))


def _urge(view: View, option: Option[Any], known: Traits) -> float:
    verb, traits = option.verb, known.of_option(option)
    if verb == PASS:
        return 0
    urge = view.dial(verb, -0.1 if "walk" in traits and "rolls" not in traits else 0.5, 0.7)
    if "rolls" in traits:
        urge += view.dial(f"{verb}: odds", 6) * (traits["chance"] - 0.4)
    for name, (usual, step) in _LEANINGS.items():
        if value := traits.get(name):
            urge += view.dial(f"{verb}: {name}", usual, step) * value
    if "walk" in traits and (place := option.places[-1] if option.places else None):
        geography = known.field.geography
        urge += view.dial(f"ground: {geography.ground[place]}", 0, 0.3)
        if not view.rules.victory.objectives and len(geography.named) <= SMALL_BOARD and place in geography.named:
            urge += view.dial(f"to {place}", 0, 0.7)
    elif not (option.unit or option.places or option.target):
        urge += view.dial(f"{verb}: {option.id}", 0, 0.7)
        urge += sum(view.dial(f"{verb}: {name}", 0, 1) * value for name, value in known.gauges.items() if value)
    return urge


def as_option(answer: Option[Any] | str, decision: Decision) -> Option[Any]:
    return decision.option(answer) if isinstance(answer, str) else answer


def played_out(game: Game, player: Player) -> Iterator[tuple[View, Decision, Option[Any]]]:
    """Lets a player take every side to the end, and yields each choice before it is made."""
    while (decision := game.decision) is not None:
        view = View(game.machine, decision.side, shared=True)
        answer = player(view)
        yield view, decision, as_option(answer, decision)
        game.answer(answer)
