"""The coach in the terminal."""

from collections.abc import Iterable, Sequence

import numpy as np

from areagame._cli.output import say, tell, width
from areagame._cli.terminal.screen import Screen
from areagame._coach import words
from areagame._coach.forecast import forecast
from areagame._coach.replaying import side_at_screen
from areagame._coach.review import Review, Reviewing
from areagame._engine.game import Game
from areagame._model.errors import resolve
from areagame._model.text import command

_ROWS = 9
_MARGIN = 8


def chance(screen: Screen, typed: str) -> None:
    if typed:
        screen.has_chance = resolve(typed, ["on", "off"], "The chance is on or off, not") == "on"
    if typed and not screen.has_chance:
        tell("The chance is off.")
        return
    found = forecast(screen.session)()
    tell(found.text)
    tell(found.basis + ' "chance on" shows it with each question.' * (not screen.has_chance), "dim")


def chance_if_on(screen: Screen) -> None:
    if screen.has_chance and screen.session.reader:
        tell(forecast(screen.session)().text, "dim")


def review(screen: Screen, typed: str) -> None:
    session = screen.session
    file = session.autosave.file if session.autosave and session.is_kept else None
    try:
        show_review(session.game, side_at_screen(session, typed), file or "SAVE", screen.plugin_files)
    except KeyboardInterrupt:
        tell("The review is stopped.", "yellow")


def reviewed(game: Game, side: str) -> Review:
    from areagame._lab.progress import bar_if_watched

    work = Reviewing(game, side)
    with bar_if_watched(counts_games=False) as bar:
        for share in work:
            bar(round(100 * share), 100)
    return work.review


def show_review(game: Game, side: str, save: object, plugins: Iterable[object]) -> None:
    found = reviewed(game, side)
    tell(f"{game.rules.title}: the {side.capitalize()} side's game{' so far' * (not found.is_over)}", "bold")
    for curve in words.curves(found):
        say()
        say(curve.title, "bold")
        say("\n".join(_plot(found, curve, game.rules.guide.turn_title)))
    say()
    say("Dice and choices", "bold")
    for label, figure, meaning in words.account(found):
        tell(meaning, lead=f"  {label:21} {figure:>13}  ")
    tell(words.split(found), lead="  ")
    say()
    say("The costliest choices", "bold")
    tell(words.mistakes(found), lead="  ")
    for rank, cost in enumerate(found.costs, 1):
        say()
        tell(
            f"{words.verdict(cost)}. {cost.when}. {cost.question}", lead=f"  {rank}. ", stressed=[("A mistake", "red")]
        )
        tell(cost.chosen, lead="     Chosen:  ")
        tell(f"{cost.better} ({cost.reason})", lead=f"     {words.other(cost) + ':':9}")
        tell(words.loss(cost, found), lead="     Gains:   ")
        sides = ("--side", side) * (len(game.sides) > 1)
        say(f"     Play on: {command(['review', save, *sides, '--from', cost.number], plugins)}")
    say()
    tell(words.basis(found), "dim")


def _plot(found: Review, curve: words.Curve, turn_title: str) -> Sequence[str]:
    """Each costly choice is marked with its rank."""
    columns, numbers = width() - _MARGIN - 2, [point.number for point in found.course]

    def column(number: int) -> int:
        return round((number - 1) / found.choices * (columns - 1))

    values = np.interp(np.linspace(1, numbers[-1], columns), numbers, curve.values)
    rows = np.rint((curve.high - values) / (curve.high - curve.low) * (_ROWS - 1)).astype(int)
    marks = {column(cost.number): str(rank) for rank, cost in [*enumerate(found.costs, 1)][::-1]}
    lines = []
    for row, level in enumerate(np.linspace(curve.high, curve.low, _ROWS)):
        label = f"{level:g}{curve.unit}" * (row % 4 == 0)
        cells = "".join(marks.get(at, "*") if rows[at] == row else " " for at in range(columns))
        lines.append(f"{label:>{_MARGIN - 1}} |{cells}".rstrip())
    turns = ""
    for number, turn in found.turns:
        if column(number) > len(turns) or not turns:
            turns = turns.ljust(column(number)) + str(turn)
    return [*lines, f"{'+':>{_MARGIN + 1}}{'-' * columns}", f"{turn_title[: _MARGIN - 1]:>{_MARGIN - 1}}  {turns}"]
