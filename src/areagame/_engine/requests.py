"""How a player is asked for a roll or a draw: who makes it, at what, by which rule, and what is needed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from areagame._engine.own_dice import BY_SEED, WantedDraw, WantedRoll
from areagame._model.decisions import DICE, Decision, Question
from areagame._model.events import Event, among
from areagame._model.options import Option
from areagame._model.state import Unit
from areagame._model.text import listed, percent
from areagame._rules.chance import Stakes
from areagame._rules.dice import Check, Dice
from areagame._rules.position import Position
from areagame._rules.tables import Chart, spelt
from areagame.boards._board import Board

DRAW = "draw"
Foreseen = Sequence[Event | None]
"""The event that would tell of it, if every die came low and if every die came high."""


def request(wanted: WantedRoll | WantedDraw, position: Position, foreseen: Foreseen, rule: str) -> Decision:
    """It says only what does not hang on the dice. `rule` is the phase's."""
    told = [event for event in foreseen if event is not None]
    owner = next((event.secret[0] for event in told if event.secret), None)
    if len({event.rule for event in told}) == 1:
        rule = told[0].rule
    if isinstance(wanted, WantedDraw):
        return _draw(wanted, wanted.side or owner, rule)
    dice, stakes = wanted.dice, wanted.stakes or _foreseen_stakes(wanted, foreseen)
    rest = dice.count - wanted.entered
    which = f" ({', '.join(dice.names[wanted.entered :])})" if dice.names else ""
    roll = f"Roll {rest}d{dice.sides}{' more' if wanted.entered else ''}{which} for {wanted.purpose}."
    prompt = "\n".join([roll, *_parties(wanted, position, foreseen), *(_terms(stakes, dice) if stakes else ())])
    faces = [f"{face} ({symbol})" for face, symbol in enumerate(dice.faces, 1)] or range(1, dice.sides + 1)
    options = [Option(str(face), str(label), value=face) for face, label in enumerate(faces, 1)]
    rule = (stakes and stakes.chart and stakes.chart.rule) or rule
    decision = Decision(DICE, rule, Question("die", prompt, (), options.copy), options, secret=owner is not None)
    decision.dice, decision.roller = (dice.sides,) * rest, owner or wanted.side
    return decision


def labelled(board: Board, place: str) -> str:
    """A place's name, after its number if it has one, since that is what a printed map shows."""
    name = board.name(place)
    return f"{place} {name}" if place.isdecimal() and place not in name else name


def _draw(wanted: WantedDraw, owner: str | None, rule: str) -> Decision:
    """It is never made unseen: a real pile would not know what the program had taken out of it."""
    left = sorted(Counter(wanted.items).items(), key=lambda each: (len(each[0]) * each[0].isdecimal(), each[0]))
    options = [Option(item, "{} ({} left)", item, count, value=item) for item, count in left]
    options.append(Option(BY_SEED, "Draw for me", value=BY_SEED))
    prompt = f"Draw from the {wanted.pile}{f' for the {owner} side' if owner else ''}. What comes out?"
    decision = Decision(DICE, rule, Question(DRAW, prompt, (), options.copy), options)
    decision.roller = owner
    return decision


def _parties(wanted: WantedRoll, position: Position, foreseen: Foreseen) -> Iterator[str]:
    named = [event.units if event else () for event in foreseen]
    ids = [unit.id for unit in among([wanted.about], Unit)]
    ids += [id for id in named[0] if all(id in others for others in named)]
    units = [unit for id in dict.fromkeys(ids) if (unit := position.state.units.get(id)) and not unit.hidden]

    def placed(unit: Unit) -> str:
        is_said = unit.place is None or unit.place in unit.name.split()
        return unit.name if is_said else f"{unit} in {labelled(position.board, unit.place or '')}"

    own = [placed(unit) for unit in units if unit.side == wanted.side]
    others = [placed(unit) for unit in units if unit.side != wanted.side]
    if isinstance(wanted.about, str) and wanted.about in position.board:
        others.append(labelled(position.board, wanted.about))
    if wanted.side is not None:
        actors, targets = f" for {listed(own)}" * bool(own), f"{',' * bool(own)} at {listed(others)}" * bool(others)
        yield f"The {wanted.side.capitalize()} side rolls{actors}{targets}."
    elif others:
        yield f"It concerns {listed(others)}."


def _foreseen_stakes(wanted: WantedRoll, foreseen: Foreseen) -> Stakes | None:
    """For bare dice that a rule goes on to read as one check."""
    found = set()
    for event in foreseen:
        checks = [arg for arg in event.args if isinstance(arg, Check)] if event else []
        if event is None or len(checks) != 1 or not len(checks[0].faces) == len(event.dice) == wanted.dice.count:
            return None
        found.add(Stakes(tuple(checks[0].modifiers), checks[0].at_most, checks[0].at_least))
    return found.pop() if len(found) == 1 else None


def _terms(stakes: Stakes, dice: Dice) -> Iterator[str]:
    """What is needed is given as the dice fall, so that nobody has to add."""
    modifiers, low, high = [each for each in stakes.modifiers if each.value], stakes.at_least, stakes.at_most
    shift = sum(each.value for each in modifiers)
    if modifiers:
        yield f"Modifiers: {', '.join(map(str, modifiers))}."
    if stakes.hits is not None:
        hits = dict.fromkeys(dice.faces[face - 1] if dice.faces else face for face in sorted(stakes.hits))
        yield f"Each die counts on: {', '.join(map(str, hits))}." if hits else "No face counts."
    elif stakes.chart is not None and not stakes.chart.columns:
        yield f"As the dice fall: {'; '.join(_rows(stakes.chart, shift))}."
    elif (low, high) != (None, None):
        fall = f", so {_span(low, high, shift)} as the dice fall" if shift else ""
        yield f"Needs {_span(low, high, 0)}{fall} ({percent(dice.chance(*modifiers, at_most=high, at_least=low))})."


def _span(low: int | None, high: int | None, shift: int) -> str:
    if low is not None and high is not None:
        return f"{low - shift} to {high - shift}"
    return f"{(high or 0) - shift} or less" if low is None else f"{low - shift} or more"


def _rows(chart: Chart[object], shift: int) -> Iterator[str]:
    for result, group in groupby(sorted(chart.dice.odds()), key=lambda total: chart.read(total + shift)):
        first, *more = group
        yield f"{first}{f'-{more[-1]}' if more else ''} = {spelt(result)}"
