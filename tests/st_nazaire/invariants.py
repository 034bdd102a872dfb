"""What must hold all through a game, judged apart from the rules' own code.

A `Watch` is a variant that changes nothing. It looks at the position after every phase and at every decision, so that
whatever differs from its last look happened within one phase.
"""

from collections import Counter
from itertools import groupby

from areagame import About, Phase, hookimpl
from areagame_st_nazaire import (
    Boat,
    Commando,
    Emplacement,
    GameLog,
    Garrison,
    German,
    Port,
    Raid,
    Searchlight,
    Stosstrupp,
    _plugin,
)
from areagame_st_nazaire._rules.covering_fire import flotilla_guns

PENS = {"441", "443", "444"}
OUTWARD = {"approach", "near-approach", "open-sea"}
FALLING = {Boat: ("crew", "guns", "torpedo"), Commando: ("strength", "ammo")}


class Watch:
    def start(self, game):
        self.game, self.board, self.was = game, game.board, game.state.copy()
        self.heard, self.points, self.gone_home, self.trapped = len(game.events), 0, set(), {}
        self.ever_seen = set(game.state.units)

    @hookimpl
    def areagame_about(self):
        return About("watch", "Checks the invariants.", variant_of="st-nazaire")

    @hookimpl
    def areagame_phases(self):
        def after(phase):
            return Phase(f"after-{phase}", "Watch", "4.9", lambda ctx: self.look(ctx, phase, ended=True)).after(phase)

        return [after(phase.id) for phase in _plugin.ST_NAZAIRE.phases]

    def look(self, position, phase, ended=False):
        now, events = position.state, self.game.events
        news = events[self.heard :]
        assert [fault for check in _plugin.ST_NAZAIRE.invariants for fault in check(position)] == []
        assert set(now.units) - set(self.was.units) <= set(now.units) - self.ever_seen, "a unit has returned"
        self.ever_seen.update(now.units)
        self.records(position, news)
        self.boats(position, phase, ended)
        self.commandos(position, phase, ended)
        self.germans(position, phase, news)
        self.lights(position)
        self.counters(position)
        self.was, self.heard = now.copy(), len(events)

    def pairs(self, position, kind):
        """Each unit as it was at the last look, and as it is."""
        return [(self.was.units[unit.id], unit) for unit in position.units(kind) if unit.id in self.was.units]

    def records(self, position, news):
        points = position.scores()["british"]
        assert points >= self.points
        self.points = points

        if any(event.kind in ("hit", "loss", "crippled") for event in news):
            assert sections(position.state) <= sections(self.was)
        else:
            assert sections(position.state) == sections(self.was)
        for kind, names in FALLING.items():
            for old, new in self.pairs(position, kind):
                assert all(0 <= getattr(new, name) <= getattr(old, name) for name in names), new

        old, new = self.was.part(Port), position.part(Port)
        assert set(old.destroyed) <= set(new.destroyed) - PENS
        assert set(old.withdrawn) <= set(new.withdrawn)
        assert position.turn >= 10 or not new.withdrawn
        assert len({*new.destroyed, *new.damaged}) == len(new.destroyed + new.damaged)
        if not any(event.rule == "12.3" for event in news):
            assert all(new.charges.get(place, each).placer == each.placer for place, each in old.charges.items())

    def sea_cost(self, start, end):
        ends = [self.board.areas[place].shore or place for place in (start, end)]
        docking = (start != ends[0]) + (end != ends[1])
        turning_back = start == "near-approach" and end != "open-sea"
        return self.board.routes("boat").cost(*ends) + docking - turning_back if start != end else 0

    def boats(self, position, phase, ended):
        aboard = Counter()
        for party in position.units(Commando):
            aboard[party.aboard] += party.strength
        for old, boat in self.pairs(position, Boat):
            assert boat.speed_losses >= old.speed_losses
            if boat.place != old.place:
                speed = old.slowed_speed if old.speed_losses else old.speed
                mf = (min(speed, 2) if position.turn <= 2 else speed) - old.mf_lost - old.mf_spent
                assert (phase, old.sinking, old.dead_in_water) == ("naval-movement", False, False)
                assert self.sea_cost(old.place, boat.place) <= mf
                self.gone_home |= {boat.id} if boat.place in OUTWARD else set()
            if boat.kind == "dd":
                assert (boat.passengers, boat.mf_lost, boat.speed_losses < 2) == (0, 0, True)
                assert self.sea_cost(boat.place, "111") <= self.sea_cost(old.place, "111")
                assert not boat.scuttled or 0 < boat.rammed < position.turn
            else:
                assert boat.passengers + aboard[boat.id] <= 12
            if ended and phase == "naval-movement":
                assert (boat.sinking, boat.mf_lost, boat.crew > 0) == (False, 0, True)
                assert boat.kind != "dd" or boat.rammed or self.ship_has_moved(position)
        counting = [b for b in position.units(Boat) if not (b.sinking or b.scuttled or b.id in self.gone_home)]
        assert flotilla_guns(position) == sum(boat.guns for boat in counting)

    def ship_has_moved(self, position):
        return any(event.rule == "8.2" and event.turn == position.turn for event in self.game.events)

    def gone(self, position):
        port = position.part(Port)
        return frozenset(place for place in port.destroyed + port.withdrawn if self.board.areas[place].over_water)

    def commandos(self, position, phase, ended):
        gone = self.gone(position)
        for old, party in self.pairs(position, Commando):
            assert party.aboard in (None, old.aboard)
            if old.place is None and party.place is not None:
                assert (phase, party.place) == ("landings", position.unit(old.aboard).place)
                assert position.turn >= 5 or party.place == party.landing
            elif party.place != old.place and phase != "ship-withdrawal":
                assert phase == "commando-movement"
                assert self.board.routes("foot", gone).cost(old.place, party.place) <= party.mf_spent - old.mf_spent
                assert party.mf_spent <= (3 if party.strength >= 4 else 2) - party.landed
            assert not (ended and phase == "commando-movement" and party.place in gone)

    def germans(self, position, phase, news):
        held, gone = {party.place for party in position.units(Commando)} - {None}, self.gone(position)
        assert gone.isdisjoint(unit.place for unit in position.units(German))
        for old, unit in self.pairs(position, German):
            assert unit.strength <= (max(old.strength, 6) if phase == "end-of-turn" else old.strength)
            if unit.place == old.place:
                continue
            assert not isinstance(unit, Emplacement)
            assert old.place not in PENS or unit.place in PENS
            if phase == "ship-withdrawal":
                assert (old.place in gone, unit.place) == (True, "443")
                continue
            assert (phase, bool(held), old.place in held) == ("german-movement", True, False)
            (number,) = next(event.dice for event in news if event.rule == "10.2")
            cost = self.board.routes("car" if unit.armored else "foot", gone).cost(old.place, unit.place)
            assert cost + (unit.place in held) <= (4 if unit.armored else min(unit.strength - number + 1, 3))
        if phase == "end-of-turn":
            assert strength_by_area(position.state) == strength_by_area(self.was)

    def lights(self, position):
        for light in position.units(Searchlight):
            assert (light.functioning and not light.dark) or (light.beam, light.trapped) == (None, None)
            if light.trapped:
                assert self.trapped.setdefault((position.turn, light.id), light.trapped) == light.trapped

    def counters(self, position):
        """Those of levels 3 to 5 are never out of the game."""
        garrison, levels = position.part(Garrison), position.components(Raid).alarm_levels
        found = garrison.spent + [unit.counter for unit in position.units(Stosstrupp) if unit.counter]
        found += garrison.cup if garrison.alarm_level >= 3 else []
        found += [each for level in "345" for each in garrison.waiting.get(level, [])]
        assert sorted(found) == sorted(each for level in "345" for each in levels[level].strengths)


def sections(state):
    log = state.part(GameLog)
    afloat = sum(boat.crew + boat.passengers for boat in state.of_type(Boat))
    return afloat + sum(party.strength for party in state.of_type(Commando)) + log.home + log.by_land


def strength_by_area(state):
    totals = Counter()
    for unit in state.of_type(Stosstrupp):
        totals[unit.place] += unit.strength
    return totals


def check_the_story(game):
    """What can be judged from the log and the result."""
    assert game.state.turn <= 26
    assert (game.result.winner == "british") == (game.result.scores["british"] >= 70)
    assert sum(event.kind == "alarm" for event in game.events) <= 1
    spends = [event for event in game.events if "sets charges" in event.text or "grenades" in event.text]
    assert max(Counter(event.units[0] for event in spends if event.units).values(), default=0) <= 3

    def zone(event):
        return game.board.areas[event.place].shore or event.place.removeprefix("near-")

    for _, turn in groupby(game.events, lambda event: event.turn):
        shots = [event for event in turn if event.kind == "attack"]
        harbor = [event for event in shots if event.phase == "harbor-defense"]
        dockside = [event for event in shots if event.phase == "dockside-fire"]
        assert not {"Z", "open-sea"} & set(map(zone, harbor))
        for series in (harbor, *([event for event in dockside if zone(event) == each] for each in "ABCDZ")):
            attempts = [event.text for event in series if "needing" in event.text]
            assert len(attempts) <= 12
            assert not any("misses" in text for text in attempts[:-1])
        for phases in (("commando-fire", "mortar-fire"), ("german-fire",)):
            fire = [event for event in shots if event.phase in phases]
            assert max(Counter(event.units[0] for event in fire).values(), default=0) <= 1
            assert max(Counter(event.place for event in fire).values(), default=0) <= 2
