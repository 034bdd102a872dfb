"""House rules that come into force in the middle of a game."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import PurePath
from typing import Any

from attrs import evolve

from areagame._content.layers import REMOVE, without_sources
from areagame._engine.history import Entry
from areagame._model.decisions import DICE
from areagame._model.errors import AreagameError, fold, match
from areagame._model.secrets import as_known_to
from areagame._model.state import State, snapshot
from areagame._model.text import listed
from areagame._plugins.assembly import build
from areagame._plugins.recipe import HouseRules, Recipe, recipe_for
from areagame._rules.position import Position
from areagame._rules.ruleset import RuleSet
from areagame._saves.format import SavedState, spelt
from areagame._saves.state import restored

_MOST_KEYS_TOLD = 6


def revision(recipe: Recipe, sources: Iterable[HouseRules]) -> tuple[str, str]:
    """For an entry: what the files are called, and their data as JSON."""
    house = recipe_for(recipe.plugins[0], recipe.plugins[1:], sources).house
    installed, now = build(Recipe(recipe.plugins)).data, build(recipe).data
    layers = [(PurePath(origin).name, _still_to_do(json.loads(data), installed, now)) for origin, data in house]
    return listed(dict.fromkeys(origin for origin, _ in layers)), json.dumps(layers)


def _still_to_do(layer: Any, installed: Any, now: Any) -> Any:
    """Without the removals that have been made, so that a file in use can be edited and given again."""
    if not all(isinstance(each, Mapping) for each in (layer, installed, now)):
        return layer
    kept = {}
    for typed, value in layer.items():
        spellings = typed, "-".join(fold(typed).split("-")[::-1])  # a line is named from either end
        was, is_still = (
            next(filter(None, (match(each, keys) for each in spellings)), None) for keys in (installed, now)
        )
        if not (isinstance(value, str) and fold(value) == REMOVE and was and not is_still):
            kept[typed] = _still_to_do(value, installed.get(was), now.get(is_still))
    return kept


def revised(recipe: Recipe, entries: Iterable[Entry]) -> Recipe:
    """The recipe in force after some entries."""
    layers = [layer for entry in entries if entry.kind == "rules" for layer in json.loads(entry.note)]
    return evolve(recipe, house=(*recipe.house, *((origin, json.dumps(data)) for origin, data in layers)))


def changes(old: RuleSet, new: RuleSet) -> str:
    """The keys that differ, in words. Empty if none does."""
    keys = [*_differing(without_sources(old.data), without_sources(new.data), ())]
    more = [f"{len(keys) - _MOST_KEYS_TOLD} more"] if len(keys) > _MOST_KEYS_TOLD else []
    return listed([*keys[:_MOST_KEYS_TOLD], *more]) if keys else ""


def _differing(old: Any, new: Any, path: tuple[str, ...]) -> Iterator[str]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _differing(old.get(key), new.get(key), (*path, key))
    elif old != new:
        yield ".".join(path)


def check_fit(state: State, old: RuleSet, new: RuleSet, side: str) -> None:
    """Refuses rules under which a position is impossible. A side is told nothing that it cannot see."""
    if _frame(old) != _frame(new):
        raise AreagameError("They change the sides or the sequence of play, which takes a new game.")
    if state.turn > new.victory.last_turn:
        raise AreagameError(f"It is turn {state.turn}, and they end the game with turn {new.victory.last_turn}.")
    faults = _new_faults(state, old, new)
    if faults and side and new.has_secrets:
        seen: list[str] = []
        with suppress(Exception):  # an invariant need not make sense of blanks
            seen = _new_faults(as_known_to(state, None if side == DICE else side), old, new)
        faults = [fault for fault in faults if fault in seen] or ["something that you cannot see stands in the way"]
    if faults:
        raise AreagameError(f"The position no longer fits: {'; '.join(each.rstrip('.') for each in faults[:3])}.")


def _frame(rules: RuleSet) -> object:
    return [side.id for side in rules.sides], [[phase.id for phase in stage] for stage in rules.stages]


def _new_faults(state: State, old: RuleSet, new: RuleSet) -> list[str]:
    before = _faults(state, old)
    return [fault for fault in _faults(state, new) if fault not in before]


def _faults(state: State, rules: RuleSet) -> list[str]:
    position = Position(rules)
    position.state = state
    if faults := position.faults():
        return faults
    try:
        restored(SavedState(**spelt(snapshot(state, rules.tags))), rules, as_written=False)
    except AreagameError as error:
        return [str(error).removeprefix("checkpoint.state.")]
    return []
