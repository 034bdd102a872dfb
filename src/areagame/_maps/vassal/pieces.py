"""A module's pieces: what each is called, how it looks, and whose it is.

A piece is a basic piece inside layers of traits, and a trait may be a prototype, which stands for further traits.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from areagame._maps.vassal.elements import children, descendants, is_a, name_of, tidy
from areagame._model.errors import AreagameError, fold

MOST_PIECES = 50_000
MOST_TRAITS = 5_000
MOST_LETTERS = 2_000_000

_SIDE_MARKS = ("side", "faction", "owner", "player", "nation", "nationality")
_NO_SIDES = re.compile(
    r"solitaire|solo|referee|observer|umpire|moderator|marker|common|misc|other|neutral|both|card|chit|game", re.I
)
_TURNS_OVER = re.compile(r"flip|reduce|step|\bback|spent|reverse", re.I)


class Trait(NamedTuple):
    fields: list[str]
    """Its kind, and then its settings."""
    state: str
    is_own: bool = True
    """It does not come from a prototype."""

    def field(self, index: int) -> str:
        return self.fields[index] if index < len(self.fields) else ""


class Piece(NamedTuple):
    name: str
    front: str
    back: str
    side: str
    group: str
    """The tabs under which the module's palette shows it."""
    stack: Element | None
    """The at-start stack that holds it."""


def split(text: str, mark: str) -> list[str]:
    """`SequenceEncoder`: a backslash keeps a mark in the text, and single quotes round a part are dropped."""
    parts = (part.replace("\\" + mark, mark) for part in re.split(rf"{mark}(?<!\\{mark})", text))
    return [part[1:-1] if len(part) > 1 and part[0] == part[-1] == "'" else part for part in parts]


def traits_of(definition: str) -> list[Trait]:
    """`BasicCommandEncoder`: "+/id/types/states", where each is one trait's, a tab, and the encoded rest."""
    if len(definition) > MOST_LETTERS:
        raise AreagameError(f"a piece's definition has more than {MOST_LETTERS:,} characters, which is the limit.")
    types, states = [*split(definition.strip(" \r\n"), "/"), "", "", ""][2:4]
    traits: list[Trait] = []
    while types and len(traits) <= MOST_TRAITS:
        kind, types = [*split(types, "\t"), ""][:2]
        state, states = [*split(states, "\t"), ""][:2]
        traits.append(Trait(split(kind, ";"), state))
    return traits


def pieces_of(root: Element) -> list[Piece]:
    """Those of the palettes and the at-start stacks. What a deck holds are cards, and no pieces."""
    slots = list(_slots(root))
    if len(slots) > MOST_PIECES:
        raise AreagameError(f"it has more than {MOST_PIECES:,} pieces, which is the limit.")
    prototypes = {each.get("name", ""): traits_of(each.text or "") for each in descendants(root, "PrototypeDefinition")}
    roster = [tidy(entry.text or "") for each in children(root, "PlayerRoster") for entry in each]
    sides = [side for side in roster if side and not _NO_SIDES.search(side)]
    # Where one side has a tab of the palette, the tabs beside it are sides too.
    rows = {tabs[:at] for _, tabs, _ in slots for at, tab in enumerate(tabs) if _named_side([tab], sides)}
    pieces, marks = [], []
    for slot, tabs, stack in slots:
        traits = _expanded(traits_of(slot.text or ""), prototypes, name_of(slot, "entryName"))
        basic = next((each for each in traits if each.is_own and each.field(0) == "piece"), Trait([], ""))
        name = tidy(basic.field(4)) or name_of(slot, "entryName")
        labels = [*tabs, *(each.field(1) for each in traits if each.is_own and each.field(0) == "prototype"), name]
        beside = (tab for at, tab in enumerate(tabs) if tabs[:at] in rows and not _NO_SIDES.search(tab))
        side = _named_side(labels, sides) or next(beside, "")
        pieces.append(Piece(name, *_faces(basic.field(3), traits), side, " / ".join(tabs), stack))
        marks.append(_marked_side(traits))
    if any(marks):  # the module says whose each piece is, so nothing need be guessed
        marked = [_named_side([mark], sides) or ("" if _NO_SIDES.search(mark) else mark) for mark in marks]
        return [piece._replace(side=side) for piece, side in zip(pieces, marked, strict=True)]
    return pieces


def _slots(root: Element) -> Iterator[tuple[Element, tuple[str, ...], Element | None]]:
    waiting: list[tuple[Element, tuple[str, ...], Element | None]] = [(root, (), None)]
    while waiting:
        element, tabs, stack = found = waiting.pop()
        if is_a(element, "PieceSlot"):
            yield found
            continue
        tab = name_of(element, "entryName") if is_a(element, "Widget") else ""
        tabs = (*tabs, tab)[:8] if tab else tabs
        stack = element if is_a(element, "SetupStack", "DrawPile") else stack
        waiting += [(child, tabs, stack) for child in reversed(element)]


def _expanded(own: list[Trait], prototypes: dict[str, list[Trait]], name: str) -> list[Trait]:
    """From the outermost trait in. A prototype counts once, so one that names itself does no harm."""
    traits: list[Trait] = []
    waiting, seen = own[::-1], set()
    while waiting:
        traits.append(trait := waiting.pop())
        if len(traits) > MOST_TRAITS:
            raise AreagameError(f'the piece "{name:.60}" has more than {MOST_TRAITS:,} traits, which is the limit.')
        if trait.field(0) == "prototype" and trait.field(1) not in seen:
            seen.add(trait.field(1))
            waiting += [Trait(each.fields, each.state, False) for each in reversed(prototypes.get(trait.field(1), ()))]
    return traits


class _Layer(NamedTuple):
    images: list[str]
    shown: str
    turns_over: bool
    rank: tuple[bool, ...]
    """The higher, the likelier it is the counter itself, and no shadow or badge."""


def _layer(trait: Trait) -> _Layer:
    """`Embellishment`, in its two spellings. Its state is the level that shows, from 1, or less if none does."""
    if trait.field(0) == "emb2":
        images, offset = split(trait.field(16), ","), (trait.field(14), trait.field(15))
        words = [trait.field(index) for index in (1, 4, 7, 19)]
    else:
        images, offset = [split(each, ",")[0] for each in trait.fields[9:]], (trait.field(7), trait.field(8))
        words = [trait.field(index) for index in (2, 4, 6)]
    level = re.match(r"-?\d{1,6}", trait.state)
    index = int(level[0]) - 1 if level else -1
    shown = images[index].strip() if 0 <= index < len(images) else ""
    rank = trait.is_own, set(offset) <= {"0", ""}, len(images) > 1
    return _Layer([each.strip() for each in images], shown, bool(_TURNS_OVER.search(" ".join(words))), rank)


def _faces(image: str, traits: Sequence[Trait]) -> tuple[str, str]:
    """The front is the basic piece's image, or else a layer's. The back is what a flip shows, or else a mask."""
    layers = [_layer(each) for each in reversed(traits) if each.field(0) in ("emb", "emb2")]
    layers.sort(key=lambda layer: layer.rank, reverse=True)
    front = image.strip() or next((layer.shown for layer in layers if layer.shown), "")
    flips = [layer for layer in layers if front in layer.images and (layer.turns_over or len(layer.images) == 2)]
    backs = [each for layer in flips for each in (layer.images * 2)[layer.images.index(front) :]]
    backs += [each for layer in layers if layer.turns_over for each in layer.images]
    backs += [each.field(2).strip() for each in traits if each.field(0) == "obs"]
    return front, next((each for each in backs if each and each != front), "") if front else ""


def _marked_side(traits: Sequence[Trait]) -> str:
    """`Marker`: its type lists names, and its state their values. The outermost holds."""
    marks: dict[str, str] = {}
    for trait in reversed(traits):
        if trait.field(0) == "mark":
            marks |= zip(map(fold, split(trait.field(1), ",")), split(trait.state, ","), strict=False)
    return next((tidy(marks[key]) for key in _SIDE_MARKS if marks.get(key, "").strip()), "")


def _named_side(labels: Sequence[str], sides: Sequence[str]) -> str:
    """The one side that a piece's tab, prototype or name speaks of: "German" is of the "Germans"."""
    for label in labels:
        words = f"-{fold(label)}-".replace("s-", "-")
        if len(named := [side for side in sides if f"-{fold(side)}-".replace("s-", "-") in words]) == 1:
            return named[0]
    return ""
