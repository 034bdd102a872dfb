"""`areagame train`."""

import signal
import time
import warnings
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from areagame._cli.output import say, say_json, warn
from areagame._cli.shared import UNCHANGED, Changes, Json, Scenario, argument, option
from areagame._cli.study_options import SIGNALLED, Dask, Workers
from areagame._lab.stops import stops_handled_by
from areagame._model.errors import AreagameError, Notice, resolve

if TYPE_CHECKING:
    from areagame._training.training import Training

MOST_MINUTES = 100_000
_TELL_SECONDS = 15

File = Annotated[str, argument("FILE", "Where the player is kept, such as raider.toml.")]
Sides = Annotated[list[str] | None, option("--side SIDE", "By default every side. Repeatable.")]
Minutes = Annotated[float, option("--minutes N", "How long to train. With 0 it only measures.")]
Games = Annotated[int, option("--games N", "The fresh seeds that it is measured on.", min=0)]
Thinking = Annotated[
    float | None, option("--thinking N", "Let the player search, for the cost of N games in each game.")
]
FromNothing = Annotated[bool, option("--from-nothing", "Learn without the scenario's own bot.")]
Afresh = Annotated[bool, option("--force", "Start afresh, and replace FILE and FILE.npz whatever they are.")]


def train(
    scenario: Scenario,
    file: File,
    sides: Sides = None,
    minutes: Minutes = 10,
    games: Games = 200,
    thinking: Thinking = None,
    from_nothing: FromNothing = False,
    changes: Changes = UNCHANGED,
    workers: Workers = None,
    dask: Dask = None,
    as_json: Json = False,
    force: Afresh = False,
) -> None:
    """Learn to play a game by self-play, and measure the player against the standard bot.

    Ctrl-C keeps what has been learnt, and the same command goes on from there. Play it with --player SIDE=FILE.
    """
    from areagame._bots.files import is_file
    from areagame._bots.knowledge import MOST_THINKING, read
    from areagame._lab import bench, studies
    from areagame._lab.gains import Gain
    from areagame._lab.plan import Lineup

    try:
        from areagame._training.training import Training
    except ImportError:
        raise AreagameError('Training needs the extra "train": pip install ".[train]" in the checkout.') from None

    for name, number, least, most in (
        ("minutes", minutes, 0, MOST_MINUTES),
        ("thinking", thinking, 0, MOST_THINKING),
        ("workers", workers, 1, bench.MOST_WORKERS),
        ("games", games, 0, bench.MOST_GAMES),
    ):
        if number is not None and not least <= number <= most:
            raise AreagameError(f"--{name} takes a number from {least} to {most:,}, not {number:g}.")
    (found, variants), rules = changes.found(scenario), changes.rules or ()
    with warnings.catch_warnings(action="ignore", category=Notice):  # that it has no standard bot
        lineup = Lineup.of(found, variants, rules)
    deciders = lineup.rules.deciders
    chosen = [*dict.fromkeys(resolve(side, deciders, f"{lineup.rules.id} has no side") for side in sides or deciders)]
    if is_file(file):
        raise AreagameError(f"{file}: --player would take that name for a bot in Python. End it in .toml.")
    if minutes or thinking is not None:
        _learn(Training(lineup, file, chosen, from_nothing, thinking, force), file, minutes, workers, dask)
    learnt = read(Path(file)).games  # as the seed, so that going on until it looks good is no gain
    player = str(Path(file).resolve())  # a bare name, such as expert, would be the game's own player
    gains = {}
    for side in chosen if games else ():
        warn(f"Measuring the {side} side on {games:,} fresh seeds.")
        terms: dict[str, Any] = {"variants": variants, "rules": rules, "workers": workers, "executor": dask}
        played = studies.compare(found, b={"players": {side: player}}, games=games, seed=learnt, **terms)
        gains[side] = Gain.of(played.a, played.b, side)
        if not as_json:
            say(str(gains[side]))
        if played.interrupted:
            raise typer.Exit(SIGNALLED + signal.SIGINT)
    if as_json:
        say_json({"file": file, "games": learnt, "sides": {k: v.to_dict() for k, v in gains.items()}})


def _learn(training: "Training", file: str, minutes: float, workers: int | None, dask: str | None) -> None:
    from areagame._lab import pools

    told = -float(_TELL_SECONDS)

    def progress(share: float) -> None:
        """A line on standard error now and then, which suits a log as well as a terminal."""
        nonlocal told
        if time.monotonic() - told >= _TELL_SECONDS:
            told = time.monotonic()
            warn(f"{share:4.0%}  {_learnt(training)}")

    with stops_handled_by(signal.default_int_handler), pools.cluster_at(dask) if dask else nullcontext() as pool:
        training.run(60 * minutes, workers, pool, progress)
    warn(f"{file} has learnt from {_learnt(training)}.")
    if training.interrupted:
        warn("It was stopped. The same command goes on from here.")
        raise typer.Exit(SIGNALLED + signal.SIGINT)


def _learnt(training: "Training") -> str:
    knowledge = training.knowledge
    return f"{knowledge.games:,} games and {knowledge.trials:,} trials of a choice"
