"""A trained player's goals ashore. `standard` thinks for one party at a time; this shares jobs out among all."""

from collections.abc import Iterator, Mapping

from areagame import Position
from areagame.kit import share_out
from areagame_st_nazaire._components import ASSAULT
from areagame_st_nazaire._players.commandos import distances_from, share_to_gain
from areagame_st_nazaire._rules.commando_movement import commando_mf
from areagame_st_nazaire._rules.demolition import bound_to
from areagame_st_nazaire._rules.queries import harbor
from areagame_st_nazaire._rules.targets import is_standing
from areagame_st_nazaire._state import Commando, Port

Bid = tuple[float, str, str]
"""The worth of sending a party to a target, and the two ids."""


def goal_of(position: Position, party: Commando) -> str | None:
    """Charges are rolled for once a turn (12.2), so one party keeps them. Those with no job escort the others."""
    dial, charges, targets = position.dial, position.part(Port).charges, harbor(position).targets
    points = {at: targets[at].points * share_to_gain(position, at) for at in targets if is_standing(position, at)}
    ashore = [other for other in position.units(Commando) if other.place]
    keepers: dict[str, str] = {}
    bids = sorted([bid for other in ashore for bid in _bids(position, other, points)], reverse=True)
    bids = [(worth, id, at) for worth, id, at in bids if at not in charges or keepers.setdefault(at, id) == id]
    jobs = dict(share_out(bids, len(ashore), min(1, dial("team: second party", 0.2))))
    if party.id in jobs:
        return jobs[party.id]
    ahead, ammo = dial("team: escorts go ahead", 0, 0.6), dial("team: ammo to escort", 1.3, 0.8)
    stakes = {at: ahead * worth for worth, _, at in reversed(bids) if ahead > 0 and at not in jobs.values()}
    for ward in ashore:
        if at := jobs.get(ward.id):
            lateness = 1 + distances_from(position, ward.area)[at] * dial("team: the ward's walk", 0.1)
            stakes[at] = stakes.get(at, 0) + (points[at] + ammo * ward.ammo) / lateness
    near, walks = dial("team: the escort's walk", 3), {one.id: distances_from(position, one.area) for one in ashore}
    posts = [
        (stakes[at] / (near + walks[id][at]), id, at)
        for id in walks
        if id not in jobs
        for at in stakes
        if at in walks[id]
    ]
    return dict(share_out(posts, len(ashore), min(1, dial("team: second escort", 0.3)))).get(party.id)


def _bids(position: Position, party: Commando, points: Mapping[str, float]) -> Iterator[Bid]:
    """In points a turn."""
    dial, charges, walks = position.dial, position.part(Port).charges, distances_from(position, party.area)
    mf, primary = commando_mf(position, party) + party.landed, bound_to(position, party)
    role = "an assault party" if party.kind is ASSAULT else "a party with ammo" if party.ammo else "a spent party"
    for at in charges:
        if at in walks and at in points:
            fitness = dial(f"team: {role} as keeper", 0.7 if party.kind is ASSAULT else 1 if party.ammo else 1.2)
            yield points[at] * fitness / (walks[at] / mf + dial("team: turns at charges", 1.5)), party.id, at
    if party.ammo and party.kind is not ASSAULT:
        work = dial("team: turns at a target", 1.5) + dial("team: and for each man lost", 0.15) * (6 - party.strength)
        urge, stay = dial("team: primary", 1.5) if primary else 1, dial("team: already there", 1.25, 0.2)
        for at in [primary] if primary else points:
            if at in walks and at in points and at not in charges:
                yield points[at] * urge * (1 if walks[at] else stay) / (walks[at] / mf + work), party.id, at
