"""What the raid adds to the picture and the sheets."""

from collections.abc import Iterator

from attrs import evolve

from areagame import Counter, Display, Marker, Position, Shape, Sheet, Unit
from areagame_memoir44 import _display as base
from areagame_memoir44 import _refusals
from areagame_memoir44._components import Memoir
from areagame_memoir44._files import document, merged
from areagame_memoir44._raid.state import Raid, fallen_crossings, plan, queue_of, stacks_left, tokens, waiting_in
from areagame_memoir44._raid_plan import BRITISH
from areagame_memoir44._state import Troop, battlefield


def display(box: Memoir) -> Display:
    usual = base.display(box)
    assert isinstance(usual.guide, dict)
    guide = merged(usual.guide, document("_raid/guide.toml"))
    return evolve(
        usual, art=art, markers=markers, counter=counter, sheets=sheets, why_not=why_not, goal=goal, guide=guide
    )


def goal(position: Position, side: str) -> float | None:
    return plan(position).points_to_win if side == BRITISH and plan(position).to_beat is None else None


def crossings(position: Position) -> list[str]:
    board = battlefield(position)
    return [place for place in board.places if board.terrain(place) in ("bridge", "pontoon")]


def art(position: Position) -> Iterator[Shape]:
    """A crossing is drawn as water with a marker on it, which goes when it falls."""
    yield from (Shape("water", (), place=place) for place in crossings(position))
    yield from base.art(position, sink=0, size=0.8)


def markers(position: Position) -> Iterator[Marker]:
    yield from base.markers(position)
    fallen = fallen_crossings(position)
    yield from (Marker(place, "bridge", title="A crossing") for place in crossings(position) if place not in fallen)
    for key, target in plan(position).targets.items():
        if left := sum(stacks_left(position, key)):
            yield Marker(target.at, "target", str(left), f"The {target.name}: worth {left}")
        else:
            yield Marker(target.at, "explosion", title=f"The {target.name}: destroyed")
    for queue in plan(position).queues.values():
        initials = "".join(word[:1] for word in queue.name.split())
        told = f"{queue.name} entry" + (", and a way home by boat" if queue.way_home else "")
        yield Marker(queue.entry, "entry", initials, told)


def counter(position: Position, unit: Unit) -> Counter | None:
    face = base.counter(position, unit)
    if face is None or not isinstance(unit, Troop) or (queue := queue_of(position, unit)) is None:
        return face
    if unit.place is not None:
        return evolve(face, status=face.status or ("in boat",))
    key = next(key for key, each in plan(position).queues.items() if each is queue)
    rank = waiting_in(position, key).index(unit) + 1
    return evolve(face, status=(*face.status, f"no. {rank}"), tray=f"{queue.name} queue")


def sheets(position: Position) -> Iterator[Sheet]:
    yield from base.sheets(position)
    raid, lines = plan(position), []
    for key, queue in raid.queues.items():
        if line := " ".join(unit.id for unit in waiting_in(position, key)):
            lines.append((queue.name, queue.entry, base.section_of(position, queue.side, queue.entry), line))
    yield Sheet("Queues", ("Queue", "Entry", "Its section", "Head first"), tuple(lines))
    targets = tuple(
        (target.name, target.at, "+".join(map(str, stacks_left(position, key))) or "destroyed")
        for key, target in raid.targets.items()
    )
    yield Sheet("Targets", ("Target", "Hex", "Tokens"), targets)
    aim = f"{raid.points_to_win:g}" if raid.to_beat is None else f"over {raid.to_beat:g}"
    home = f"{position.part(Raid).withdrawn}, which count from {raid.tokens_to_count_withdrawals} tokens"
    tally = ("Tokens", str(tokens(position))), ("Figures withdrawn", home), ("Points needed", aim)
    yield Sheet("The raid", (), tally)


def why_not(position: Position, unit: Unit) -> str | None:
    if isinstance(unit, Troop) and (queue := queue_of(position, unit)):
        if all(ids[:1] != [unit.id] for ids in position.part(Raid).queues.values()):
            return f"Only the head of the {queue.name} queue can be ordered (10.3)."
        if unit.may_move and position.at(queue.entry):
            return f"Its entry hex, {queue.entry}, is occupied (10.5)."
    return _refusals.why_not(position, unit)
