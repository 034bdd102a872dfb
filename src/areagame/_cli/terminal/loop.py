"""The round of play: bots answer, the news is told, a person is asked."""

import contextlib
import io
import re
import sys
from collections.abc import Iterator
from typing import Any

import typer

from areagame._cli.output import console, say, tell
from areagame._cli.terminal import looking
from areagame._cli.terminal.commands import COMMANDS, Leave, command_for
from areagame._cli.terminal.dice import faces_in, symbols
from areagame._cli.terminal.menu import MOST_LINES, Item, Menu
from areagame._cli.terminal.sitting import Sitting
from areagame._cli.terminal.story import Story, show_score
from areagame._content.files import write_text
from areagame._engine.game import failure
from areagame._engine.view import View
from areagame._model.decisions import DICE, Decision, Option
from areagame._model.errors import AreagameError, IllegalChoice, hint, match
from areagame._model.text import listed

INTERRUPTED = 130
_POINT = re.compile(r"\(?\s*(-?[\d.]+)\s*[,\s]\s*(-?[\d.]+)\s*\)?")
_CLEAR_WITH_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"


def run(sitting: Sitting) -> None:
    """Plays until the game ends or the person leaves. However it stops, the game is kept."""
    try:
        with blamed(sitting):
            _Loop(sitting).run()
    except Leave:
        pass
    except KeyboardInterrupt:
        say()
        raise typer.Exit(INTERRUPTED) from None
    finally:
        sitting.keep()
        if (autosave := sitting.autosave) is not None and autosave.holds(sitting.game):
            resume = f"Saved. Resume with: {autosave.resume_command()}"
            say(f"The game is kept in {autosave.file}" if sitting.game.over else resume)


@contextlib.contextmanager
def blamed(sitting: Sitting) -> Iterator[None]:
    """A plugin's bots, displays and explanations run here, outside the engine's own guard."""
    try:
        yield
    except (AreagameError, OSError):
        raise
    except Exception as error:
        raise failure(sitting.game._machine, None, error) from error


class _Loop:
    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self.story = Story(sitting.rules, sitting.full_log)
        self.briefed: dict[str | None, int] = {}
        """The turn in which each side was last shown the status screen."""
        self.headline = ""
        self.readline: Any = None
        if isinstance(sys.stdin, io.TextIOWrapper):
            with contextlib.suppress(io.UnsupportedOperation):
                sys.stdin.reconfigure(errors="replace")
        if _is_keyboard():
            with contextlib.suppress(ImportError):  # Windows edits lines without it
                import readline

                self.readline = readline

    def run(self) -> None:
        sitting = self.sitting
        self.greet()
        while True:
            decision = sitting.game.decision
            if decision is None:
                if not self.finish():
                    return
            elif decision.side in sitting.bots:
                if len(sitting.bots) == len(sitting.game.sides):
                    self.story.tell(sitting.news(), more_to_come=True)
                sitting.let_bot_answer()
            else:
                sitting.keep()
                self.ask(decision)
                sitting.keep()

    def greet(self) -> None:
        sitting = self.sitting
        variants = f", with {listed(sitting.game.variants)}" if sitting.game.variants else ""
        tell(f"{sitting.rules.title}{variants}", "bold")
        bots = [f"The {name} bot plays the {side} side." for side, name in sitting.bots.items()]
        people = [f"You play the {listed(sitting.people)} side{'s' * (len(sitting.people) > 1)}."]
        orders = ', "o" for orders that answer many questions at once' * bool(sitting.rules.offers)
        how = f'Type a number to answer{orders}, or "?" for help.'
        tell(" ".join([*people, *bots, how] if sitting.people else bots))

    # Telling

    def ask(self, decision: Decision) -> None:
        sitting = self.sitting
        if decision.side != DICE and decision.side != sitting.reader:
            self.hand_over(decision.side)
        turn = sitting.game.state.turn
        if decision.side != DICE and self.briefed.get(sitting.reader) != turn:
            self.briefed[sitting.reader] = turn
            self.brief()
        self.tell_news()
        view = sitting.view
        self.redraw(view)
        sitting.menu = None if decision.side == DICE else Menu(view, decision, sitting.game.orders(decision.side))
        say()
        whose = f"{decision.side}: " if len(sitting.people) > 1 and decision.side != DICE else ""
        if (headline := whose + looking.headline(view)) != self.headline:
            self.headline = headline
            tell(headline, "dim")
        self.story.now_under((turn, sitting.game.state.phase))
        self.show_question(decision)
        self.await_change(decision)

    def redraw(self, view: View) -> None:
        if self.sitting.picture is not None:
            try:
                write_text(self.sitting.picture, view._repr_svg_())
            except AreagameError as error:
                self.sitting.picture = None
                tell(str(error), "yellow")

    def brief(self) -> None:
        """The status sheets come after the phases that led to them, and before the news that the question is about."""
        sitting = self.sitting
        now = sitting.game.state.turn, sitting.game.state.phase
        news = sitting.news()
        self.story.tell(news, more_to_come=not news or (news[-1].turn, news[-1].phase) == now)
        self.guarded("status")
        self.story.now_under(None)

    def tell_news(self) -> None:
        self.story.tell(self.sitting.news())
        for notice in self.sitting.notices():
            tell(notice, "yellow")

    def show_question(self, decision: Decision) -> None:
        if self.sitting.menu is not None:
            self.sitting.menu.show()
            return
        tell(f"{decision.prompt} [{decision.rule}]", "bold cyan")
        if faces := symbols(decision):
            tell(", ".join(f"{face} {symbol}" for face, symbol in faces.items()), "dim", lead="  ")

    def hand_over(self, side: str) -> None:
        """Lets one person read what came of their move, and covers it before the other looks."""
        sitting = self.sitting
        if sitting.has_secrets:
            if sitting.reader is not None:
                self.tell_news()
                self.pause(f"The {side} side is next. Press Enter to cover the screen.")
                self.cover()
            sitting.latest = ()
            self.briefed.pop(side, None)
            self.pause(f"Pass the keyboard to the {side} side, who presses Enter.")
        sitting.reader = side

    def pause(self, text: str) -> None:
        say()
        tell(text, "bold")
        if (found := command_for(_read())) and found[0].name == "quit":
            raise Leave

    def cover(self) -> None:
        if self.readline is not None:
            self.readline.clear_history()
        screen = console()
        if screen.is_terminal:
            is_plain = screen.is_dumb_terminal or screen.legacy_windows
            print("\n" * screen.height if is_plain else _CLEAR_WITH_SCROLLBACK, end="", flush=True)

    def finish(self) -> bool:
        """Shows the end. At a keyboard the person may still look around; returns whether they undid the end."""
        sitting, result = self.sitting, self.sitting.game.result
        assert result is not None
        sitting.menu = None
        sitting.keep()
        self.tell_news()
        show_score(result.lines, result.scores)
        say()
        tell(result.reason)
        tell("It is a draw." if result.winner is None else f"The {result.winner} side wins.", "bold")
        say(f"The seed was {sitting.game.seed}.", "dim")
        if not (sitting.people and _is_keyboard()):
            return False
        tell("You can still read the log or undo. Enter leaves.", "dim")
        while sitting.game.over and command_for(line := _read()):
            self.guarded(line)
        if not sitting.game.over:
            sitting.bots = {side: name for side, name in sitting.bots.items() if side not in sitting.people}
        return not sitting.game.over

    # Listening

    def await_change(self, decision: Decision) -> None:
        sitting = self.sitting
        before = sitting.game._machine.head
        while sitting.game._machine.head is before and decision.side not in sitting.bots:
            if line := _read():
                self.guarded(line)
            else:
                self.show_question(decision)

    def guarded(self, line: str) -> None:
        """Does what a line says. Whatever goes wrong, the game goes on."""
        try:
            with blamed(self.sitting):
                if found := command_for(line):
                    found[0].run(self.sitting, found[1])
                else:
                    self.answer(line)
        except AreagameError as error:
            tell(str(error), "yellow")

    def answer(self, line: str) -> None:
        sitting, menu, decision = self.sitting, self.sitting.menu, self.sitting.game.decision
        assert decision is not None
        if menu is None:
            for face in faces_in(line, decision):
                sitting.choose(face)
        elif (item := _meant(menu, line)) is None:
            _list_those_with(menu, line)
        elif isinstance(item, Option):
            tell(item._title, "dim", lead="  ")
            sitting.choose(item)
        else:
            tell(item.label, "dim", lead="  Ordered: ")
            sitting.give(item)


def _meant(menu: Menu, line: str) -> Item | None:
    """A listed number comes before an id that looks like one, and both before words."""
    decision = menu.decision
    if (item := menu.numbered(line)) is not None:
        return item
    if (id := match(line, (option.id for option in decision.options))) is not None:
        return decision.option(id)
    if decision.anywhere and (point := _POINT.fullmatch(line)):
        return decision.option(f"{point[1]},{point[2]}")
    return None if line.isdecimal() else menu.named(line)


def _list_those_with(menu: Menu, line: str) -> None:
    found: list[Item] = [*menu.options_with(line), *menu.orders_with(line)[:MOST_LINES]]
    if not found and line.isdecimal():
        raise IllegalChoice(f"There is no option {line[:20]}. The options run from 1 to {len(menu.decision.options)}.")
    if not found:
        nearest = hint(line, [*(option.id for option in menu.decision.options), *(each.name for each in COMMANDS)])
        advice = nearest if nearest.endswith("?") else 'Enter shows the options again, and "?" the commands.'
        raise IllegalChoice(f'No option or command fits "{line[:60]}". {advice}')
    menu.list(found)


def _is_keyboard() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def _read() -> str:
    try:
        line = input("> ") if sys.stdin is not None else None
    except EOFError:
        line = None
    if line is None or not _is_keyboard():
        say(line or "")  # no terminal has echoed it
    if line is None:
        raise Leave
    return line.strip()
