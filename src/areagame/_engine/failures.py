"""The error for a plugin that fails in play, with what it takes to repeat that."""

from collections.abc import Iterator
from contextlib import contextmanager

from areagame._engine.history import Entry
from areagame._engine.machine import Machine
from areagame._engine.misuse import diagnosis
from areagame._model.errors import PluginError

_SHOWN_CHOICES = 8


def failure(machine: Machine, last: Entry | None, error: Exception) -> PluginError:
    setup, state = machine.setup, machine.ctx.state
    choices = tuple(entry.id for entry in (*machine.head.entries(), last) if entry and entry.kind in ("choice", "die"))
    latest = f", ending {', '.join(choices[-_SHOWN_CHOICES:])}" if choices else ""
    cause = diagnosis(error)
    blamed = PluginError(
        f"The plugin {' or '.join(about.id for about in setup.rules.plugins)} failed in turn {state.turn}, "
        f"phase {state.phase}: {cause}{'' if cause.endswith('?') else '.'} "
        f"Seed {setup.seed} and {len(choices)} choices repeat it{latest}."
    )
    blamed.choices = choices
    return blamed


@contextmanager
def failures_blamed(machine: Machine, last: Entry | None) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise failure(machine, last, error) from error
