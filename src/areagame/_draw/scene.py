"""A position as the tokens on a ground: what a picture and the browser both draw."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from areagame._draw import icons, images, palette, symbols, tokens
from areagame._draw.following import following
from areagame._draw.ground import ACROSS, DOWN, Ground, Key, Spot, covered, grid
from areagame._draw.markup import Bounds, moved, rect, tag, text
from areagame._model.picture import Counter, Marker, Point, Shape
from areagame._model.state import Unit
from areagame._rules.position import Position
from areagame._rules.ruleset import RuleSet
from areagame._rules.viewpoint import Viewpoint
from areagame.boards._board import Board

_Shown = tuple[Unit, Counter]
_TRAY_COLUMNS, _TRAY_FOOT, _TRAY_GAP = 4, 32, 8


class Token(NamedTuple):
    """A counter or a marker, where it lies."""

    spot: Spot
    face: str
    title: str
    place: str | None
    unit: str | None = None


def ground_for(board: Board, art: Sequence[Shape]) -> Ground:
    kinds = {kind.__name__ for kind in type(board).__mro__}  # by name, so that no other board's library is loaded
    if "Tabletop" in kinds:
        from areagame._draw.table import TableGround

        return TableGround(board, art)  # type: ignore[arg-type]
    if "HexBoard" in kinds:
        from areagame._draw.hexes import HexGround

        return HexGround(board, art)  # type: ignore[arg-type]
    if "AreaBoard" in kinds and any(area.outline for area in board.areas.values()):  # type: ignore[attr-defined]
        from areagame._draw.outlines import OutlineGround

        return OutlineGround(board, art)  # type: ignore[arg-type]
    from areagame._draw.areas import AreaGround

    return AreaGround(board, art)


@lru_cache(maxsize=16)
def _grounds(rules: RuleSet, _has_image: bool) -> list[Ground]:
    """Holds a rule set's ground, once there has been a position to ask for the art with."""
    return []


def ground_of(position: Viewpoint) -> Ground:
    rules = position.rules
    if not (held := _grounds(rules, images.has_scan(rules.board))):
        held.append(ground_for(rules.board, _art(position)))
    return held[0]


def _art(position: Viewpoint) -> Sequence[Shape]:
    rules = position.rules
    if not (draw := rules.display.art):
        return ()
    art = tuple(draw(position))
    if not images.lacks_scan(rules.board):
        return art
    printed = Position(rules.as_printed())
    printed.state = position.state
    return following(art, tuple(draw(printed)), rules.board, printed.board)


def definitions() -> str:
    return tag("defs", palette.definitions(), icons.definitions())


class Scene:
    """All that can change in the picture of a position."""

    def __init__(self, position: Viewpoint) -> None:
        display = position.rules.display
        self.ground = ground = ground_of(position)
        self.bounds = ground.bounds
        self._liveries = {side.id: palette.livery(side.id, index) for index, side in enumerate(position.rules.sides)}
        self._images = images.CounterImages(position.rules.board)
        self._shapes = tuple(display.shapes(position)) if display.shapes else ()
        self._markers = tuple(display.markers(position)) if display.markers else ()
        face = display.counter or (lambda _, unit: Counter(unit.name))
        self._shown = [(unit, counter) for unit in position.units() if (counter := face(position, unit)) is not None]

    def contents(self) -> object:
        """Equal for two scenes that look the same."""
        return self._shapes, self._markers, [(unit.id, unit.place, counter) for unit, counter in self._shown]

    def lay_out(self) -> tuple[str, list[Token]]:
        """What lies between the backdrop and the tokens, and the tokens from the bottom up."""
        ground = self.ground
        stacks: dict[str, list[_Shown]] = defaultdict(list)
        aside: dict[Point, list[_Shown]] = defaultdict(list)
        trays: dict[str, list[_Shown]] = defaultdict(list)
        for unit, counter in self._shown:
            if counter.at is not None:
                aside[ground.project(counter.at)].append((unit, counter))
            elif unit.place is not None:
                stacks[unit.place].append((unit, counter))
            elif counter.tray:
                trays[counter.tray].append((unit, counter))
        features: list[Token] = []
        pins: dict[str, list[Marker]] = defaultdict(list)
        for marker in self._markers:
            if face := ground.feature(marker):
                features.append(Token(Spot(*ground.centre(marker.place)), face, _meaning(marker), marker.place))
            else:
                pins[marker.place].append(marker)

        stack_spots, pin_spots = ground.arrange({place: len(each) for place, each in stacks.items()}, pins)
        under = [ground.sketch(self._shapes), *self._tints()]
        counters: list[Token] = []
        sides = [*self._liveries]
        for place, stack in stacks.items():
            stack.sort(key=lambda each: sides.index(each[0].side) if each[0].side in sides else len(sides))
            under.append(ground.beneath(place, stack_spots[place]))
            counters += self._counters(stack, stack_spots[place])
        for point, stack in aside.items():
            spots = grid(point, len(stack), 1.5 * ACROSS, 1.5 * DOWN)
            self.bounds = self.bounds.joined(covered(spots).grown(12))
            counters += self._counters(stack, spots)
        corner = self.bounds.right + _TRAY_GAP, ground.bounds.top + _TRAY_GAP
        for name, stack in trays.items():
            tray, spots = self._tray(name, len(stack), corner)
            corner = corner[0], spots[-1].y + _TRAY_FOOT + _TRAY_GAP
            under.append(tray)
            counters += self._counters(stack, spots)
        markers = [
            Token(spot, self._face(marker, marker.text), _meaning(marker), place)
            for place, each in pins.items()
            for marker, spot in zip(each, pin_spots[place], strict=True)
        ]
        return "".join(under), [*features, *counters, *markers]

    def _tints(self) -> Iterator[str]:
        holders = {each.place: each.side for each in self._markers if each.icon == "flag" and each.side}
        for place, side in holders.items():
            if self.ground.is_outlined(place):
                yield self.ground.tint(place, palette.tint(self._livery(side)))

    def _livery(self, side: str) -> palette.Livery:
        return self._liveries.get(side) or palette.livery(side, len(self._liveries))

    def _face(self, marker: Marker, words: str = "") -> str:
        return tokens.marker_face(marker.icon, words, self._livery(marker.side) if marker.side else None)

    def _counters(self, stack: Sequence[_Shown], spots: Sequence[Spot]) -> Iterator[Token]:
        for (unit, counter), spot in zip(stack, spots, strict=True):
            strength = f"strength {counter.strength}" if counter.strength else ""
            facts = ", ".join(filter(None, (unit.side, strength, *counter.status)))
            title = "\n".join(filter(None, (unit.name, facts, counter.details)))
            face = tokens.counter_face(counter, self._livery(unit.side), self._images.of(unit, counter))
            yield Token(spot, face, title, unit.place, unit.id)

    def _tray(self, name: str, count: int, corner: Point) -> tuple[str, list[Spot]]:
        """Adds a titled box of counters to the picture."""
        left, top = corner
        rows = (divmod(index, _TRAY_COLUMNS) for index in range(count))
        spots = [Spot(left + 6 + ACROSS * (column + 0.5), top + 56 + (DOWN + 6) * line) for line, column in rows]
        tray = Bounds(left, top, left + _TRAY_COLUMNS * ACROSS + 12, spots[-1].y + _TRAY_FOOT)
        self.bounds = self.bounds.joined(tray)
        caption = text(name, left + 9, top + 15, 15, tray.width - 6, fill=palette.PAPER, text_anchor="start")
        return rect(tray, rx=6, fill="#66737d") + caption, spots

    def keys(self) -> list[Key]:
        """The legend: the sides, the ground, and the icons in use."""
        sides = [
            Key(tag("g", tokens.counter_face(Counter(""), livery), transform=moved(0, 0, 0.55)), side)
            for side, livery in self._liveries.items()
        ]
        used = dict.fromkeys(counter.icon for _, counter in self._shown if counter.icon)
        units = [
            Key(icons.icon(each, 0, 0, 1, palette.INK), each.removeprefix(symbols.PREFIX).replace("-", " "))
            for each in used
        ]
        marks = {f"{each.side or ''} {each.icon}": each for each in self._markers if each.icon not in used}
        markers = [Key(self._face(each), name.replace("-", " ").strip()) for name, each in marks.items()]
        return [*sides, *units, *markers, *self.ground.keys()]


def _meaning(marker: Marker) -> str:
    return marker.title or " ".join(filter(None, (marker.icon.replace("-", " "), marker.text)))
