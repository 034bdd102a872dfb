"""The round of play: bots answer, the news is told, a person is asked."""

import re
from collections.abc import Sequence
from pathlib import Path

import typer

from areagame._cli.output import console, say, tell, warn
from areagame._cli.terminal import coaching, keyboard, learning, looking
from areagame._cli.terminal.commands import COMMANDS, command_for
from areagame._cli.terminal.dice import faces_in, show_request
from areagame._cli.terminal.keyboard import Leave
from areagame._cli.terminal.menu import MOST_LINES, Item, Menu
from areagame._cli.terminal.screen import Screen
from areagame._cli.terminal.story import Story, show_score
from areagame._model.decisions import DICE, Decision
from areagame._model.errors import AreagameError, IllegalChoice, hint, match
from areagame._model.options import Option
from areagame._model.text import listed
from areagame._session.session import Session
from areagame._session.teaching import you_play

INTERRUPTED = 130
SECONDS_TO_READ = 0.3
"""An answer that comes sooner after its prompt was meant for an earlier screen."""
SECONDS_TO_PASS = 0.7
"""The same for lifting the cover. It outlasts the wait before a key that is held down repeats."""
_MOST_NUMBERED = 99
"""A higher number that is no option may be meant for a place."""
_POINT = re.compile(r"\(?\s*(-?[\d.]+)\s*[,\s]\s*(-?[\d.]+)\s*\)?")
_CLEAR_WITH_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"


def run(session: Session, plugin_files: Sequence[Path], full_log: bool) -> None:
    """Plays until the game ends or the person leaves. However it stops, the game is kept."""
    screen = Screen(session, plugin_files)
    keyboard.prepare()
    try:
        with session.blamed():
            _Loop(screen, Story(session.rules, full_log)).run()
    except Leave:
        pass
    except KeyboardInterrupt:
        say()
        raise typer.Exit(INTERRUPTED) from None
    finally:
        session.keep()
        if session.trouble:
            warn(session.trouble)
        elif session.autosave is not None:
            file = session.autosave.file
            say(f"The game is kept in {file}" if session.game.over else screen.resume_line(file))


class _Loop:
    def __init__(self, screen: Screen, story: Story) -> None:
        self.screen, self.session, self.story = screen, screen.session, story
        self.briefed: dict[str | None, int] = {}
        """The turn in which each side was last shown the status screen."""
        self.headline = ""
        self.was_over = self.session.game.over
        """A finished save is opened to be looked into, from a pipe too."""

    def run(self) -> None:
        session = self.session
        self.greet()
        while True:
            session.go_on()
            if session.waits_for_bots:
                self.story.tell(self.screen.news(), more_to_come=True)
            elif session.awaited:
                self.hand_over(session.awaited)
            elif session.decision:
                self.ask(session.decision)
            elif not self.finish():
                return

    def greet(self) -> None:
        session = self.session
        variants = f", with {listed(session.game.variants)}" if session.game.variants else ""
        tell(f"{session.rules.title}{variants}", "bold")
        bots = [f"The {name} bot plays the {side.capitalize()} side." for side, name in session.bots.items()]
        orders = ', "o" for orders that answer many questions at once' * bool(session.rules.offers)
        how = f'Type a number to answer{orders}, or "?" for help.'
        tell(" ".join([*you_play(session.people), *bots, how] if session.people else bots))
        if session.people and not session.game.history.entries():
            learning.briefing(self.screen)

    # Telling

    def ask(self, decision: Decision) -> None:
        session, turn = self.session, self.session.game.state.turn
        if decision.side != DICE and self.briefed.get(session.reader) != turn:
            self.briefed[session.reader] = turn
            self.brief()
        self.tell_news()
        self.redraw()
        view = session.view
        self.screen.menu = None if decision.side == DICE else Menu(view, decision, session.orders())
        say()
        whose = f"{session.reader}: " if len(session.people) > 1 and session.reader else ""
        if (headline := whose + looking.headline(view)) != self.headline:
            self.headline = headline
            tell(headline, "dim")
        self.story.now_under((turn, session.game.state.phase))
        coaching.chance_if_on(self.screen)
        learning.note(self.screen, decision)
        self.show_question(decision)
        self.await_change(decision)

    def redraw(self) -> None:
        if self.screen.picture is not None:
            try:
                self.screen.picture.write(self.session.view._repr_svg_())
            except AreagameError as error:
                self.screen.picture = None
                tell(str(error), "yellow")

    def brief(self) -> None:
        """The status sheets come after the phases that led to them, and before the news that the question is about."""
        state, news = self.session.game.state, self.screen.news()
        self.story.tell(news, more_to_come=not news or (news[-1].turn, news[-1].phase) == (state.turn, state.phase))
        self.guarded("status")
        self.story.now_under(None)

    def tell_news(self) -> None:
        self.story.tell(self.screen.news())
        for notice in filter(None, [*self.session.notices(), self.session.trouble]):
            tell(notice, "yellow")

    def show_question(self, decision: Decision) -> None:
        if self.screen.menu is None:
            show_request(decision)
        else:
            self.screen.menu.show()

    def hand_over(self, side: str) -> None:
        """Lets one person read what came of their move, and covers it before the other looks."""
        if self.session.reader is not None:
            self.tell_news()
            self.pause(f"The {side} side is next. Press Enter to cover the screen.", SECONDS_TO_READ)
            self.session.cover()
            _clear()
        self.screen.latest = ()
        self.briefed.pop(side, None)
        self.pause(f"Pass the keyboard to the {side} side, who presses Enter.", SECONDS_TO_PASS)
        self.session.uncover()

    def pause(self, text: str, seconds: float) -> None:
        """At a keyboard it waits for Enter alone, so that an answer that was meant for a question does not end it."""
        say()
        while True:
            tell(text, "bold")
            line = keyboard.read()
            if (found := command_for(line.text)) and found[0].name == "quit":
                raise Leave
            if line.seconds >= seconds and not (line.text and keyboard.is_keyboard()):
                return

    def finish(self) -> bool:
        """Shows the end. At a keyboard the person may still look around; returns whether they undid the end."""
        session, result = self.session, self.session.game.result
        assert result is not None
        self.screen.menu = None
        self.tell_news()
        show_score(result.lines, result.scores)
        say()
        tell(result.reason)
        tell("It is a draw." if result.winner is None else f"The {result.winner.capitalize()} side wins.", "bold")
        say(f"The seed was {session.game.seed}.", "dim")
        if not (session.people and (self.was_over or keyboard.is_keyboard())):
            return False
        tell('You can still read the "log", "undo", "review", add a "note" or write a "report". Enter leaves.', "dim")
        while session.game.over:
            line = keyboard.read()
            if command_for(line.text):
                self.guarded(line.text)
            elif line.text:
                tell('The game is over. Type "?" for the commands, or Enter to leave.', "yellow")
            elif line.seconds >= SECONDS_TO_READ:
                return False
        return True

    # Listening

    def await_change(self, decision: Decision) -> None:
        before = self.session.changes
        while self.session.changes == before:
            text, seconds = keyboard.read()
            is_answer = (found := command_for(text)) is None or found[0].name == "bot"
            if seconds < SECONDS_TO_READ and is_answer:
                if text:
                    tell(f'"{text[:60]}" came before you could read the question, and is not taken.', "yellow")
            elif text:
                self.guarded(text)
            else:
                self.show_question(decision)

    def guarded(self, line: str) -> None:
        """Does what a line says. Whatever goes wrong, the game goes on."""
        try:
            with self.session.blamed():
                if found := command_for(line):
                    found[0].run(self.screen, found[1])
                else:
                    self.answer(line)
        except AreagameError as error:
            tell(str(error), "yellow")

    def answer(self, line: str) -> None:
        session, menu, decision = self.session, self.screen.menu, self.session.decision
        assert decision is not None
        if menu is None:
            session.choose(*faces_in(line, decision))
        elif (item := _meant(menu, line)) is None:
            is_unmatched = not line.isdecimal() or int(line[:9]) > _MOST_NUMBERED
            place = looking.find_place(session.view, line) if is_unmatched and not menu.options_with(line) else None
            if place is not None:
                tell(looking.why_not_there(self.screen, place), "yellow")
            if place is None or menu.orders_with(line):
                _list_those_with(menu, line)
        elif isinstance(item, Option):
            tell(item.title, "dim", lead="  ")
            session.choose(item)
        else:
            tell(item.label, "dim", lead="  Ordered: ")
            session.give(item)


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


def _clear() -> None:
    keyboard.forget_lines()
    screen = console()
    if screen.is_terminal:
        is_plain = screen.is_dumb_terminal or screen.legacy_windows
        print("\n" * screen.height if is_plain else _CLEAR_WITH_SCROLLBACK, end="", flush=True)
