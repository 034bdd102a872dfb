"""7.3 to 7.5: the searchlight, the power station and the harbour boats."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum

from areagame import Context, Option, Outlook, Position, Table, kit, procedure
from areagame_chariot._components import GERMAN
from areagame_chariot._rules.casualties import check_morale
from areagame_chariot._rules.quality import check, dice, throw
from areagame_chariot._rules.queries import ashore, box, is_a_target, is_unspotted, table
from areagame_chariot._rules.shooting import withstand
from areagame_chariot._state import Commando, Condition, Piece, Raid, Squad


class Beam(StrEnum):
    MISSES = "misses"
    LIGHTS = "lights"


SEARCHLIGHT = Table("searchlight", Beam, good=(Beam.LIGHTS,))


def has_power(position: Position) -> bool:
    """7.4: any damage to the power station puts the searchlight out."""
    targets = box(position).targets
    sites = position.part(Raid).sites.items()
    return all(site.condition is Condition.INTACT for key, site in sites if targets[key].powers_searchlight)


async def sweep(ctx: Context) -> None:
    """7.3: one try a turn, at a squad in sight of the searchlight."""

    def in_sight() -> list[Option[Commando]]:
        light, squads = box(ctx).harbour.searchlight, ashore(ctx) if has_power(ctx) else []
        seen = [squad for squad in squads if ctx.board.sees(light, squad.at)]
        return [Option(squad.id, "{}", squad, value=squad, verb="light", target=squad.id) for squad in seen]

    def odds(squad: Commando) -> Outlook:
        return ctx.outlook(SEARCHLIGHT, about=squad, of="to light it")

    prompt = "Whom does the searchlight seek?"
    if squad := await ctx.ask(GERMAN, in_sight, prompt, kind="searchlight", rule="7.3", or_pass="Nobody", explain=odds):
        roll = ctx.roll(SEARCHLIGHT, about=squad, side=GERMAN)
        squad.lit = roll.result is Beam.LIGHTS
        text = "The searchlight rolls {1}, and " + ("catches {0}." if squad.lit else "misses {0}.")
        ctx.log("7.3", text, squad, roll, kind="searchlight")


def boats_are_in(position: Position) -> bool:
    return position.turn < box(position).parameters.boats_leave


def is_under_the_boats(position: Position, place: str) -> bool:
    return boats_are_in(position) and box(position).harbour.near_railway in table(position).regions_at(place)


@procedure
def run_the_gauntlet(ctx: Context, piece: Piece, start: str) -> None:
    """7.5: the boats fire, once a turn, on a piece whose step from `start` began or ended near the railway."""
    if piece.strafed or not is_a_target(piece):
        return
    ends = [place for place in (start, piece.at) if is_under_the_boats(ctx, place)]
    if not ends or slips_past(ctx, piece, ends):
        return
    piece.strafed = True
    components = box(ctx)
    pool = dice(components.parameters.boat_dice, components.rulings.boat_quality)
    roll = throw(ctx, f"the harbour boats' fire at {piece}", pool, kit.opponent(ctx, piece.side))
    why = kit.cause("7.5", "they fire at whoever they see moving near the railway, and do not know for a friend")
    ctx.log("7.5", "The harbour boats fire {1} at {0}: {2}.", piece, pool, roll, why, kind="fire")
    source = components.harbour.tracks
    if withstand(ctx, piece, roll.faces, source) and isinstance(piece, Squad):
        check_morale(ctx, piece, source)


@contextmanager
def watched_by_the_boats(ctx: Context, piece: Piece) -> Iterator[None]:
    """7.5: around whatever may drive a piece back, for the boats fire on a retreat as on any move."""
    start = piece.at
    yield
    if piece.place != start:
        run_the_gauntlet(ctx, piece, start)


def slips_past(ctx: Context, piece: Piece, places: list[str]) -> bool:
    """Germans make themselves known by a check. Commandos rely on stealth, which is no use north of the tracks."""
    if isinstance(piece, Commando):
        tracks = ctx.board.point(box(ctx).harbour.tracks)[1]
        if not is_unspotted(piece) or any(ctx.board.point(place)[1] > tracks for place in places):
            return False
    piece.slipped_past = piece.slipped_past or rolls_past(ctx, piece)
    return piece.slipped_past


def rolls_past(ctx: Context, piece: Piece) -> bool:
    if not isinstance(piece, Commando):
        roll = check(ctx, piece, "to hail the harbour boats")
        text = "{} rolls {}: the boats know it for a friend." if roll.result else "{} rolls {}: the boats mistake it."
        ctx.log("7.5", text, piece, roll, kind="check", minor=roll.result)
        return roll.result
    die = dice(1, box(ctx).rulings.boat_quality)
    roll = ctx.check(f"the harbour boats to spot {piece}", dice=die, at_least=box(ctx).base.passes_on, side=GERMAN)
    text = "The harbour boats roll {1}, and spot {0}." if roll.result else "The harbour boats roll {1}, and miss {0}."
    ctx.log("7.5", text, piece, roll, kind="spotting")
    return not roll.result
