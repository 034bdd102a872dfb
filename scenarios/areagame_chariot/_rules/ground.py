"""Where a piece stands: its cover, and what its coming there brings about."""

from enum import StrEnum
from functools import lru_cache

from areagame import Context, Position
from areagame.boards import RegionKind, Tabletop
from areagame_chariot._components import BRITISH
from areagame_chariot._rules.quality import is_led, quality
from areagame_chariot._rules.queries import box, germans, table
from areagame_chariot._state import Infantry, Piece, Raid


class Ground(StrEnum):
    EXPOSED = "exposed"
    SHELTERED = "sheltered"
    SOLID = "in a building"
    IMPROVED = "in improved cover"


@lru_cache(maxsize=16_384)
def _ground(board: Tabletop, place: str, shelter: float) -> Ground:
    kinds = [board.regions[region].kind for region in board.regions_at(place)]
    if RegionKind.BUILDING in kinds:
        return Ground.SOLID
    if RegionKind.COVER in kinds:
        return Ground.SHELTERED
    by_a_wall = any(board.regions[region].kind is RegionKind.BUILDING for region in board.regions_near(place, shelter))
    return Ground.SHELTERED if by_a_wall else Ground.EXPOSED


def ground_at(position: Position, place: str) -> Ground:
    """5.2: buildings are solid cover. Parks and the ground by a wall give no dice, but are not exposed."""
    return _ground(table(position), place, box(position).rulings.shelter)


def ground_of(position: Position, piece: Piece) -> Ground:
    return Ground.IMPROVED if piece.dug_in else ground_at(position, piece.at)


def holders_of(position: Position, target: str) -> list[Piece]:
    """The Germans who occupy a target."""
    board = table(position)
    return board.units_within(box(position).targets[target].at, board.map.contact, germans(position))


def put(ctx: Context, piece: Piece, place: str) -> None:
    """Stands a piece on a point, however it comes there."""
    piece.place = place
    raid = ctx.part(Raid)
    if piece.side == BRITISH:
        if raid.unseen_posts:
            show_sentries_near(ctx, place)
        return
    if isinstance(piece, Infantry):
        piece.dug_in = False
    for key, site in raid.sites.items():
        if site.charged and table(ctx).in_contact(place, box(ctx).targets[key].at):
            if site.occupied_by is None:
                ctx.log("8.3", "{} reaches the charge on the {}.", piece, box(ctx).targets[key], kind="occupied")
            site.occupied_by = max(site.occupied_by or 0, quality(ctx, piece))


def show_sentries_near(ctx: Context, place: str) -> None:
    """3.2."""
    hidden = [squad for squad in ctx.units(Infantry) if squad.hidden]
    for squad in table(ctx).units_within(place, box(ctx).parameters.sentries_shown_within, hidden):
        show(ctx, squad)


def show(ctx: Context, squad: Infantry) -> None:
    """3.2: the sentries of a post are put on the table."""
    raid, led = ctx.part(Raid), is_led(ctx, squad)
    ctx.reveal(squad)
    if squad.post in raid.unseen_posts:
        raid.unseen_posts.remove(squad.post)
    raid.leader_seen |= led
    raid.sentries_seen += len(squad.men)
    text = "{} comes into view: {} men, their leader among them." if led else "{} comes into view: {} men."
    ctx.log("3.2", text, squad, len(squad.men), kind="reveal")
