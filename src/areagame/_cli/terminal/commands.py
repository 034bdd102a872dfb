"""What a person can type at any prompt, beside an answer."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from areagame._bots.playing import STANDARD
from areagame._cli.output import say, tell
from areagame._cli.terminal import beside, coaching, learning, looking
from areagame._cli.terminal.correcting import correct
from areagame._cli.terminal.keyboard import Leave
from areagame._cli.terminal.maps import show_map
from areagame._cli.terminal.menu import MOST_LINES, Menu, mentions
from areagame._cli.terminal.screen import Screen
from areagame._content.outputs import Output
from areagame._engine.orders import PETTY, PHASE
from areagame._model.decisions import DICE
from areagame._model.errors import AreagameError, resolve

_MOST_ORDERS = 3 * MOST_LINES
_MARGIN = 25


class Command(NamedTuple):
    name: str
    key: str
    """A letter that stands for it."""
    takes: str
    does: str
    run: Callable[[Screen, str], None]


def _menu(screen: Screen) -> Menu:
    if screen.menu is None:
        raise AreagameError("The game is over." if screen.session.game.over else "Enter the roll or the draw first.")
    return screen.menu


def _help(screen: Screen, typed: str) -> None:
    if typed:
        learning.define(screen, typed)
        return
    tell("Answer with a number, or with words of an option: they take it if only one fits, or list those that do.")
    for command in COMMANDS:
        tell(command.does, lead=f"  {command.key:1}  {command.name} {command.takes}".ljust(_MARGIN))
    learning.terms_on_screen(screen)


def _more(screen: Screen, typed: str) -> None:
    _menu(screen).show(whole=True)


def _hint(screen: Screen, typed: str) -> None:
    menu = _menu(screen)
    player, option, reason, _ = screen.session.hint(typed)()
    number = next((f"{n}, " for n, each in enumerate(menu.decision.options, 1) if each.id == option.id), "")
    tell(f"{_bot_called(player)} would take {number}{option}{f'. Its reason: {reason}' if reason else ''}.")


def _bot_called(player: str) -> str:
    return "The bot" if player == STANDARD else f"The {player} bot"


def _bot(screen: Screen, typed: str) -> None:
    session, bot = screen.session, _bot_called(screen.session.standard)
    if session.decision is not None and session.decision.side == DICE and not typed:
        session.let_bot_choose()
        return
    menu = _menu(screen)
    span = typed and resolve(typed, ["phase", "petty", "game"], "The bot cannot be left the")
    if not span:
        tell(f"{bot} takes: {session.let_bot_choose().title}", "dim")
    elif span == "petty":
        session.give(PETTY)
        tell(f'{bot} takes the petty decisions until you type "cancel petty".', "dim")
    else:
        tell(f"{bot} takes the rest of the {span}.", "dim")
        if span == "game":
            session.leave_to_bot()
        else:
            session.give(next(order for order in menu.orders if order.id.startswith(PHASE)))


def _orders(screen: Screen, typed: str) -> None:
    menu = _menu(screen)
    if typed:
        if not (found := menu.orders_with(typed)):
            raise AreagameError(f'No order fits "{typed[:60]}". Try the name of a unit, a group or a place.')
    else:
        for order in screen.session.orders(in_force=True):
            tell(order.label, lead="In force: ")
        unit = menu.decision.unit
        found = [each for each in menu.orders if each.suggested or unit in each.units or not each.units]
        found = list(menu.orders) if len(menu.orders) <= MOST_LINES else found
        found.sort(key=lambda each: (unit not in each.units, not each.suggested))
    menu.list(found[:_MOST_ORDERS])
    shown, fitting = min(len(found), _MOST_ORDERS), len(found if typed else menu.orders)
    if shown < fitting:
        tell(f'That is {shown} of {fitting}. Find an order by its unit and place: "orders" and some words.', "dim")


def _cancel(screen: Screen, typed: str) -> None:
    in_force = screen.session.orders(in_force=True)
    found = [order for order in in_force if typed.casefold() == "all" or mentions(order.label, typed)]
    if not found:
        labels = "; ".join(order.label for order in in_force)
        raise AreagameError(f'Type "cancel all", or words of one of: {labels}.' if labels else "No order is in force.")
    for order in found:
        screen.session.cancel(order)
        tell(order.label, lead="Cancelled: ")


def _undo(screen: Screen, typed: str) -> None:
    tell(f"Took back {screen.session.undo()}.")
    screen.latest = ()


def _save(screen: Screen, typed: str) -> None:
    session, autosave, (file, force) = screen.session, screen.session.autosave, beside.file_in(typed)
    assert autosave is not None
    if file:
        autosave.copy(session.text(), Path(file), force)
    else:
        session.keep()
    say(screen.resume_line(Path(file) if file else autosave.file) if file or session.is_kept else session.trouble)


def _map(screen: Screen, typed: str) -> None:
    session, (file, force) = screen.session, beside.file_in(typed)
    if not file and show_map(session.view):
        return
    assert session.autosave is not None
    file = file or f"{str(session.autosave.file or session.rules.id).removesuffix('.toml')}.svg"
    if not file.casefold().endswith(".svg"):
        raise AreagameError(f"{file}: the name of a picture ends in .svg.")
    Output(file, "picture", force).write(session.view._repr_svg_())
    screen.picture = None if session.has_secrets else Output(file, "picture")
    say(f"Drawn in {file}" + ", and again before each question" * bool(screen.picture))


def _quit(screen: Screen, typed: str) -> None:
    raise Leave


COMMANDS = (
    Command("more", "m", "", "every option of a long list", _more),
    Command("hint", "h", "[PLAYER]", 'what a bot would do, and why; try "hint search"', _hint),
    Command("bot", "b", "[SPAN]", "let the bot answer, or take the phase, petty or game", _bot),
    Command("orders", "o", "[WORDS]", "find group and standing orders; see those in force", _orders),
    Command("cancel", "", "WORDS|all", "withdraw orders", _cancel),
    Command("undo", "u", "", "take back your last answer, order, roll or correction", _undo),
    Command("redo", "", "", "take back the undo", lambda screen, typed: screen.session.redo()),
    Command("status", "s", "[SHEET]", "the position, or one of its sheets", looking.status),
    Command("look", "", "[UNIT|PLACE]", "a unit's values; a place's units, terrain, neighbours", looking.look),
    Command("why", "w", "[UNIT|PLACE]", "why it is no choice now; why an enemy did what it did", looking.why),
    Command("score", "", "", "the score so far, line by line", looking.score),
    Command("chance", "", "[on|off]", "your chance of winning: now, or with each question", coaching.chance),
    Command("review", "", "[SIDE]", "dice against choices, and your costliest choices", coaching.review),
    Command("map", "", "[FILE.svg]", "show the map, or keep a picture of it in a file", _map),
    Command("log", "l", "[WHAT]", "the last events in full; or a turn's, a word's, all", looking.log),
    Command("rule", "r", "[RULE|WORDS]", "look up this decision's rule, or another", looking.rule),
    Command("odds", "", "[TABLE [N]]", "a table's odds, with a modifier", looking.odds),
    Command("correct", "", "[...]", "change the position to match a real board", correct),
    Command("dice", "", "[WHOSE]", "roll real dice from here on: mine, manual or auto", beside.dice),
    Command("draws", "", "[HOW]", "draw from your own cup or deck: manual or auto", beside.draws),
    Command("apply", "", "FILE", "go on under a corrected map or a house rule", beside.apply),
    Command("note", "", "TEXT", "write your own words in the log, for the report", beside.note),
    Command("report", "", "[FILE]", "write an after-action report, as .html or .md", beside.report),
    Command("save", "", "[FILE]", "keep a copy; the game also saves itself", _save),
    Command("quit", "q", "", "leave, to resume later", _quit),
    Command("briefing", "", "", "who you are, what wins, and how long you have", learning.briefing),
    Command("notes", "", "[on|off]", "what is at stake here; or turn first-time notes off", learning.notes),
    Command("help", "?", "[TERM]", 'this list; or what a term means, or all "terms"', _help),
)
_ALIASES = {"order": "orders", "rules": "rule", "sheet": "status", "sheets": "status", "exit": "quit"}


def command_for(line: str) -> tuple[Command, str] | None:
    """The command that a line starts with, and the rest of the line."""
    word, _, rest = (f"? {line[1:]}" if line.startswith("?") else line).partition(" ")
    word, rest = _ALIASES.get(word.casefold(), word.casefold()), rest.strip()
    found = (each for each in COMMANDS if word and word in (each.name, each.key) and (each.takes or not rest))
    return next(((command, rest) for command in found), None)
