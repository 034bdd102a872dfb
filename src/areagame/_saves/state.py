"""The state in a save, as typed objects again."""

from collections.abc import Sequence
from typing import Any

from areagame._content.files import SAVES, plain_data
from areagame._content.typed import REACHED_IN_PLAY, Misfit, Path, structure
from areagame._model.errors import AreagameError, PluginError, fold, hint, match
from areagame._model.state import State, Unit
from areagame._rules.ruleset import RuleSet
from areagame._saves.format import SavedState, unspelt


def check_readable(state: dict[str, Any], rules: RuleSet) -> None:
    """Refuses to write a state that would not open."""
    try:
        restored(SavedState(**plain_data({"": {"": state}}, "its state", SAVES)[""][""]), rules, as_written=True)
    except AreagameError as error:
        raise PluginError(f"This game of {rules.id} cannot be saved: {error}") from None


def restored(saved: SavedState, rules: RuleSet, as_written: bool) -> State:
    """With `as_written`, plain values are taken as they are, since rules may leave one outside its declared range."""
    numbers = None if as_written else REACHED_IN_PLAY
    state, classes = rules.empty_state(), {tag: kind for kind, tag in rules.tags.items()}
    state.turn, state.phase = saved.turn, saved.phase
    units = [tag for tag, kind in classes.items() if issubclass(kind, Unit)]
    for id, data in unspelt(saved.units).items():
        path = ("checkpoint", "state", "units", id)
        tag = known(str(data.pop(match("type", data), None)), units, (*path, "type"), "type of unit")
        unit = structure(data, classes[tag], rules.data, path, numbers)
        if fold(unit.id) != fold(id) or unit.id in state.units:
            raise Misfit((*path, "id"), f'it must be "{id}", and no other unit\'s.')
        if not as_written and unit.place is not None and unit.place not in rules.board:
            unit.place = known(unit.place, rules.board.places, (*path, "place"), "place")
        state.units[unit.id] = unit
    for typed, data in unspelt(saved.parts).items():
        path = ("checkpoint", "state", "parts", typed)
        kind = classes[known(typed, [tag for tag in classes if tag not in units], path, "part")]
        state.parts[kind] = structure(data, kind, rules.data, path, numbers)
    return state


def known(typed: str, names: Sequence[str], path: Path, what: str) -> str:
    if (found := match(typed, names)) is None:
        raise Misfit(path, f'there is no {what} "{typed}". {hint(typed, names)}')
    return found
