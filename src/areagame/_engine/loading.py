"""Putting a saved game back together."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import reduce
from itertools import combinations
from typing import Any

from attrs import evolve

from areagame._content.kinds import SAVE, kind_of
from areagame._content.layers import without_sources
from areagame._content.typed import REACHED_IN_PLAY, Misfit, structure
from areagame._engine.history import Checkpoint, Cursor, Entry, History, Setup, Standing
from areagame._engine.machine import Machine
from areagame._engine.own_dice import Hands
from areagame._engine.revisions import revised
from areagame._engine.saving import position_of
from areagame._model.errors import AreagameError, PluginError, blamed_on, describe
from areagame._model.events import Event, StoredEvent
from areagame._model.fields import plain
from areagame._plugins import finding
from areagame._plugins.assembly import build
from areagame._plugins.finding import Plugin
from areagame._plugins.hooks import Hooks
from areagame._plugins.recipe import Recipe, readers_of, several
from areagame._saves.format import STAGES, Save, SavedEvent, SavedPlugin, digest, fields_in
from areagame._saves.state import known, restored
from areagame._saves.text import check_whole, data_of

_MOST_NEW_FIELDS = 2
_DIFFERS = "The rules or the file have changed since it was saved, so its last phase has come out differently."
_STEP_LOST = "The saved choices no longer lead to the saved position, so play resumes at the start of their phase."


def checked(data: Mapping[str, Any]) -> Save:
    save: Save = structure(data, Save, {}, numbers=REACHED_IN_PLAY)
    return save


def read(text: str, origin: str, given: Iterable[object]) -> tuple[Machine, list[str]]:
    """The game in a save's text, and what its player should be told."""
    if not isinstance(text, str):
        raise AreagameError(f"A save is text, not {type(text).__name__}. For a file, use load.")
    if (kind := kind_of(text)) not in (SAVE, None):
        raise AreagameError(f"{origin}: it is not a saved game, but {kind}.{readers_of(origin)}")
    data = data_of(text, origin)
    at_hand = [finding.given(each) for each in several(given)]
    try:
        check_whole(data)
        found, is_migrated = _plugins(data, at_hand)
        save = checked(data)
        if any(entry.kind == "imagine" for entry in save.entries):
            raise Misfit(("entries",), "an imagined game cannot be in a save.")
        first = recipe = _recipe(found, save.components)
        with suppress(AreagameError):  # no migration mends these, and only going back past the change needs them
            first = _recipe(found, save.first_components) if save.first_components else recipe
        return resumed(first, save, is_migrated, recipe)
    except AreagameError as error:
        raise AreagameError(f"{origin}: {error}") from error


def _recipe(plugins: tuple[Plugin, ...], components: dict[str, Any]) -> Recipe:
    recipe, saved = Recipe(plugins), json.dumps(components)
    if json.dumps(without_sources(build(recipe).data)) != saved:  # their order counts too: it settles ties
        recipe = evolve(recipe, saved=saved)
        build(recipe)
    return recipe


def _plugins(data: dict[str, Any], at_hand: list[Plugin]) -> tuple[tuple[Plugin, ...], bool]:
    """Finds the plugins that a save names, and lets each bring the data up to its version. Says if one did."""
    is_migrated = False
    found: list[Plugin] = []
    for needed in structure(data.get("plugins", []), tuple[SavedPlugin, ...], {}, ("plugins",)):
        if needed.id.endswith(".py") or any(needed.id == each.about.id for each in found):
            raise Misfit(("plugins",), f'"{needed.id}" cannot be a plugin of this save.')  # a save never names code
        try:
            plugin = finding.variant(needed.id, found[0], at_hand) if found else finding.scenario(needed.id, at_hand)
        except PluginError:
            raise
        except AreagameError:
            raise AreagameError(
                f'it needs the plugin "{needed.id}". Install that, or give it: --plugin FILE.py, or plugins= in Python.'
            ) from None
        _migrate(data, plugin, needed.version)
        found.append(plugin)
        is_migrated |= needed.version != plugin.about.version
    if not found:
        raise AreagameError("it names no scenario.")
    return tuple(found), is_migrated


def _migrate(data: dict[str, Any], plugin: Plugin, saved: int) -> None:
    if saved > plugin.about.version:
        raise AreagameError(f"it was saved with version {saved} of {plugin}, and this is {plugin.about.version}.")
    for version in range(saved, plugin.about.version):
        steps = {key: step for _, each in Hooks([plugin]).answers("areagame_migrations") for key, step in each.items()}
        if version not in steps:
            raise AreagameError(f"it was saved with version {version} of {plugin}, which has no migration from that.")
        with blamed_on(plugin, f"to migrate from version {version}"):
            steps[version](data)


def resumed(
    first: Recipe, save: Save, is_migrated: bool = False, recipe: Recipe | None = None
) -> tuple[Machine, list[str]]:
    """`first` is the recipe of the set-up. That of the checkpoint follows from the entries, unless it is given."""
    rules = build(first)
    setup = Setup(first, rules, save.seed, Hands.checked(save.dice, save.draws, rules), save.undo == "strict")
    entries = [Entry(e.kind, e.side, e.id, e.disclosures, e.note, e.by_order, e.rule, e.memo) for e in save.entries]
    if save.checkpoint.entries > len(entries):
        raise Misfit(("checkpoint", "entries"), f"there are only {len(entries)} entries.")
    sides = [each.id for each in setup.rules.sides]
    orders = tuple((known(side, sides, ("orders",), "side"), id) for side, id in save.orders)
    past, journal = entries[: save.checkpoint.entries], entries[save.checkpoint.entries :]
    recipe = recipe or revised(first, past)
    hands = next((Hands(entry.id, entry.note) for entry in past[::-1] if entry.kind == "dice"), setup.hands)
    seed, hands = (save.seed, hands) if save.checkpoint.seed is None else (save.checkpoint.seed, Hands())
    then = Setup(recipe, build(recipe), seed, hands, setup.strict)
    for as_written in (False, True):
        with suppress(Exception):  # a changed rule can fail in any way on choices made for the old one
            head = _chain(past, _checkpoint(save, then, as_written), journal)
            machine = Machine.at(setup, _with_orders(head, orders))
            if is_migrated or _has_arrived(machine, save):  # a migration renames what the digest was made of
                return machine, []
    step = _chain(past, _checkpoint(save, then, as_written=False), ())
    try:
        machine = Machine.at(setup, step)
        faults = machine.ctx.faults() if machine.decision else []
        notices = [f"The position breaks a rule, and may need a correction: {each.rstrip('.')}." for each in faults[:1]]
        return machine, [_STEP_LOST if journal else _DIFFERS, *notices]
    except Exception as error:
        raise AreagameError(f"its position cannot be played: {describe(error)}") from error


def _chain(past: Sequence[Entry], checkpoint: Checkpoint, journal: Sequence[Entry]) -> History:
    base = reduce(History.then, past, History())
    base.checkpoint = checkpoint
    return reduce(History.then, journal, base)


def _has_arrived(machine: Machine, save: Save) -> bool:
    """Whether it is at the saved position, in all the fields that there were when it was saved."""
    position, side = position_of(machine)
    if save.fields:
        return digest(position, side, save.fields) == save.position
    # Without that key the checkpoint tells the fields, but not those of a class that came into play after it.
    then = fields_in(save.checkpoint.state.units, save.checkpoint.state.parts)
    now = {tag: names for tag, names in fields_in(position["units"], {}).items() if tag not in then}
    doubtful = dict.fromkeys(name for names in now.values() for name in names)
    guesses = (new for count in range(_MOST_NEW_FIELDS + 1) for new in combinations(doubtful, count))
    tried = (then | {tag: [name for name in names if name not in new] for tag, names in now.items()} for new in guesses)
    return digest(position, side) == save.position or any(
        digest(position, side, fields) == save.position for fields in tried
    )


def _with_orders(head: History, orders: Standing) -> History:
    """Puts each order in force on the new links from its giving to its end, so that an undo keeps it."""
    for link in head.back():
        link.orders = orders
        if link.entry is not None and link.entry.kind == "order":
            named = link.entry.side, link.entry.id
            orders = (*(order for order in orders if order != named), *([named] if link.entry.note else []))
    return head


def _checkpoint(save: Save, setup: Setup, as_written: bool) -> Checkpoint:
    saved, rules = save.checkpoint, setup.rules
    stage = STAGES.index(saved.stage)
    phases = [phase.id for phase in rules.stages[stage]]
    if saved.over or not saved.state.phase:
        number = len(phases) * saved.over
    else:
        number = phases.index(known(saved.state.phase, phases, ("checkpoint", "state", "phase"), "phase"))
    cursor = Cursor(stage, number, saved.repeat, saved.ending)
    log = [_event(each) for each in save.events]
    state = restored(saved.state, rules, as_written)
    return Checkpoint(setup, state, cursor, saved.asked, saved.disclosures, log, len(log), saved.record)


def _event(saved: SavedEvent) -> Event:
    facts: dict[str, Any] = {}
    if saved.reason is not None:
        facts |= {"reason": saved.reason, "candidates": list(saved.candidates)}
    if saved.path:
        facts["path"] = list(saved.path)
    if saved.luck:
        facts["luck"] = [plain(each) for each in saved.luck]
    said = saved.turn, saved.phase, saved.kind, saved.rule, saved.text
    shown = saved.dice, saved.depth, saved.minor, saved.place, saved.secret
    return StoredEvent(*said, (), *shown, stored_facts=facts, stored_units=saved.units)


def replayed_from_setup(machine: Machine) -> Machine:
    """A loaded game with checkpoints from its set-up on, so that it can be undone past the one that was saved."""
    try:
        again = Machine.at(machine.setup, machine.setup.beginning())
        for entry in machine.head.entries():
            again = again.enter(entry)
        if _is_the_same_game(again, machine):
            _with_orders(again.head, machine.head.orders)
            return again
    except Exception:  # as in `resumed`
        pass
    raise AreagameError("This game no longer replays from its set-up, so it cannot go back before its saved phase.")


def _is_the_same_game(again: Machine, loaded: Machine) -> bool:
    """A field that a plugin has gained since the save is blank in it. That may differ, if the logs run alike."""
    now, saved = position_of(again), position_of(loaded)
    if digest(*now) == digest(*saved):
        return True
    filled = defaultdict[str, set[str]](set)
    for tag, record in [*((unit["type"], unit) for unit in saved[0]["units"].values()), *saved[0]["parts"].items()]:
        filled[tag].update(name for name, value in record.items() if value)
    rolled, stored = ([(event.kind, event.dice) for event in each.ctx.record.events] for each in (again, loaded))
    return rolled == stored and digest(*now, filled) == digest(*saved)
