"""Small positions for the tests. The quays at x = 6 and x = 14 are open ground."""

from areagame.testing import position
from areagame_chariot import Commando, Figure, Force, Infantry, Raid, Role, Site, Vehicle

TARGETS = ("power-station", "swing-bridge", "lock-gate", "lifting-bridge")


def port(*units, turn=6, initiative="british", **options):
    """By default the harbour boats have gone."""
    raid = position("chariot", *units, turn=turn, **options)
    raid.part(Raid).sites = {key: Site() for key in TARGETS}
    raid.part(Raid).initiative = initiative
    raid.part(Raid).unseen_posts = [unit.post for unit in units if unit.hidden]
    return raid


def figures(*kinds, rest="rifleman", men):
    return [*map(Figure, kinds), *[Figure(rest)] * (men - len(kinds))]


def assault(place, men=4, id="a1", **fields):
    squad = figures("leader", "bren", rest="commando", men=men)[:men]
    return Commando(
        id=id, name=id, side="british", place=place, grade="commando", role=Role.ASSAULT, men=squad, **fields
    )


def demolition(place, men=4, id="d1", charges=3, **fields):
    fields |= {"role": Role.DEMOLITION, "men": figures(rest="sapper", men=men), "charges": charges}
    return Commando(id=id, name=id, side="british", place=place, grade="commando", **fields)


def german(place, men, kinds, id, grade, force, **fields):
    squad = figures(*kinds, men=men)
    return Infantry(id=id, name=id, side="german", place=place, grade=grade, force=force, men=squad, **fields)


def stoss(place, men=4, *kinds, id="stoss-1", **fields):
    return german(place, men, kinds, id, "stosstrupp", Force.STOSSTRUPPEN, **fields)


def regulars(place, men=4, *kinds, id="rifle-group", **fields):
    return german(place, men, kinds, id, "brigade", Force.BRIGADE, **fields)


def sentries(men=2, *kinds, post="lock-gate", place="10,15", **fields):
    return german(place, men, kinds, f"sentries-{post}", "sentry", Force.SENTRIES, post=post, dug_in=True, **fields)


def vehicle(place, kind="car", **fields):
    return Vehicle(id=kind, name=kind, side="german", place=place, grade="brigade", kind=kind, **fields)


def ids(decision):
    return [option.id for option in decision.options]


def cited(raid):
    return [event.rule for event in raid.events]
