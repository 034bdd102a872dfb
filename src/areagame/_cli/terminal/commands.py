"""What a person can type at any prompt, beside an answer."""

from collections.abc import Callable
from typing import NamedTuple

from areagame._cli.output import say, tell
from areagame._cli.terminal import looking
from areagame._cli.terminal.correcting import correct
from areagame._cli.terminal.maps import show_map
from areagame._cli.terminal.menu import MOST_LINES, Menu, mentions
from areagame._cli.terminal.sitting import Sitting
from areagame._content.files import write_text
from areagame._engine.orders import PETTY, PHASE
from areagame._model.decisions import DICE
from areagame._model.errors import AreagameError, resolve
from areagame._players.playing import STANDARD

_MOST_ORDERS = 3 * MOST_LINES
_MARGIN = 25


class Leave(BaseException):
    """The person has quit, or the input has closed."""


class Command(NamedTuple):
    name: str
    key: str
    """A letter that stands for it."""
    takes: str
    does: str
    run: Callable[[Sitting, str], None]


def _menu(sitting: Sitting) -> Menu:
    if sitting.menu is None:
        raise AreagameError("The game is over." if sitting.game.over else "Enter the roll first.")
    return sitting.menu


def _help(sitting: Sitting, typed: str) -> None:
    tell("Answer with a number, or with words of an option: they take it if only one fits, or list those that do.")
    for command in COMMANDS:
        tell(command.does, lead=f"  {command.key:1}  {command.name} {command.takes}".ljust(_MARGIN))


def _more(sitting: Sitting, typed: str) -> None:
    _menu(sitting).show(whole=True)


def _hint(sitting: Sitting, typed: str) -> None:
    menu = _menu(sitting)
    option, reason = sitting.hint(typed or STANDARD)
    number = next((f"{n}, " for n, each in enumerate(menu.decision.options, 1) if each.id == option.id), "")
    tell(f"The bot would take {number}{option}{f'. Its reason: {reason}' if reason else ''}.")


def _bot(sitting: Sitting, typed: str) -> None:
    decision = sitting.game.decision
    if decision is not None and decision.side == DICE and not typed:
        for _ in decision.dice:
            sitting.choose(sitting.advice())
        return
    menu = _menu(sitting)
    span = typed and resolve(typed, ["phase", "petty", "game"], "The bot cannot be left the")
    if not span:
        option = sitting.advice()
        tell(f"The bot takes: {option._title}", "dim")
        sitting.choose(option)
    elif span == "game":
        sitting.bots[menu.decision.side] = STANDARD
    elif span == "petty":
        sitting.give(PETTY)
        tell('The bot takes the petty decisions until you type "cancel petty".', "dim")
    else:
        sitting.give(next(order for order in menu.orders if order.id.startswith(PHASE)))


def _orders(sitting: Sitting, typed: str) -> None:
    menu = _menu(sitting)
    if typed:
        if not (found := menu.orders_with(typed)):
            raise AreagameError(f'No order fits "{typed[:60]}". Try the name of a unit, a group or a place.')
    else:
        for order in sitting.game.orders(menu.decision.side, in_force=True):
            tell(order.label, lead="In force: ")
        unit = menu.decision.unit
        found = [each for each in menu.orders if each.suggested or unit in each.units or not each.units]
        found = list(menu.orders) if len(menu.orders) <= MOST_LINES else found
        found.sort(key=lambda each: (unit not in each.units, not each.suggested))
    menu.list(found[:_MOST_ORDERS])
    shown, fitting = min(len(found), _MOST_ORDERS), len(found if typed else menu.orders)
    if shown < fitting:
        tell(f'That is {shown} of {fitting}. Find an order by its unit and place: "orders" and some words.', "dim")


def _cancel(sitting: Sitting, typed: str) -> None:
    in_force = sitting.game.orders(sitting.reader, in_force=True) if sitting.reader else []
    found = [order for order in in_force if typed.casefold() == "all" or mentions(order.label, typed)]
    if not found:
        labels = "; ".join(order.label for order in in_force)
        raise AreagameError(f'Type "cancel all", or words of one of: {labels}.' if labels else "No order is in force.")
    for order in found:
        sitting.game.cancel(str(sitting.reader), order)
        tell(order.label, lead="Cancelled: ")


def _undo(sitting: Sitting, typed: str) -> None:
    tell(f"Took back {sitting.undo()}.")


def _save(sitting: Sitting, typed: str) -> None:
    autosave, file = sitting.autosave, typed.strip("\"'")
    assert autosave is not None
    if file:
        autosave.write(sitting.game, file)
    else:
        sitting.keep()
    if file or autosave.holds(sitting.game):
        say(f"Saved. Resume with: {autosave.resume_command(file)}")


def _map(sitting: Sitting, typed: str) -> None:
    if not typed and show_map(sitting.view):
        return
    assert sitting.autosave is not None
    file = typed.strip("\"'") or f"{str(sitting.autosave.file).removesuffix('.toml')}.svg"
    if not file.casefold().endswith(".svg"):
        raise AreagameError(f"{file}: the name of a picture ends in .svg.")
    write_text(file, sitting.view._repr_svg_())
    sitting.picture = None if sitting.has_secrets else file
    say(f"Drawn in {file}" + ", and again before each question" * bool(sitting.picture))


def _quit(sitting: Sitting, typed: str) -> None:
    raise Leave


COMMANDS = (
    Command("more", "m", "", "every option of a long list", _more),
    Command("hint", "h", "[PLAYER]", 'what a bot would do, and why; try "hint search"', _hint),
    Command("bot", "b", "[SPAN]", "let the bot answer, or take the phase, petty or game", _bot),
    Command("orders", "o", "[WORDS]", "find group and standing orders; see those in force", _orders),
    Command("cancel", "", "WORDS|all", "withdraw orders", _cancel),
    Command("undo", "u", "", "take back your last answer, order, roll or correction", _undo),
    Command("redo", "", "", "take back the undo", lambda sitting, typed: sitting.redo()),
    Command("status", "s", "[SHEET]", "the position, or one of its sheets", looking.status),
    Command("look", "", "[UNIT|PLACE]", "a unit's values, or who is in a place", looking.look),
    Command("why", "w", "[UNIT]", "why a unit cannot act", looking.why),
    Command("score", "", "", "the score so far, line by line", looking.score),
    Command("map", "", "[FILE.svg]", "show the map, or keep a picture of it in a file", _map),
    Command("log", "l", "[WHAT]", "the last events in full; or a turn's, a word's, all", looking.log),
    Command("rule", "r", "[RULE|WORDS]", "look up this decision's rule, or another", looking.rule),
    Command("odds", "", "[TABLE [N]]", "a table's odds, with a modifier", looking.odds),
    Command("correct", "", "[...]", "change the position to match a real board", correct),
    Command("save", "", "[FILE]", "keep a copy; the game also saves itself", _save),
    Command("quit", "q", "", "leave, to resume later", _quit),
    Command("help", "?", "", "this list", _help),
)
_ALIASES = {"order": "orders", "rules": "rule", "sheet": "status", "sheets": "status", "exit": "quit"}


def command_for(line: str) -> tuple[Command, str] | None:
    """The command that a line starts with, and the rest of the line."""
    word, _, rest = line.partition(" ")
    word, rest = _ALIASES.get(word.casefold(), word.casefold()), rest.strip()
    found = (each for each in COMMANDS if word and word in (each.name, each.key) and (each.takes or not rest))
    return next(((command, rest) for command in found), None)
