"""The doctrines by which a bot's units act. They read nothing secret, so their reasons can be told to all."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeAlias

from areagame import Doctrine, Option, Position, Priority, least, most, prefer, when
from areagame.boards import Way
from areagame_night_drop._components import ENEMY, Figure, Purchase
from areagame_night_drop._players.goals import FAR, costs_to, destination, goals
from areagame_night_drop._players.worth import Exposure, assault_worth, attack_worth
from areagame_night_drop._rules.actions import Heal, Storm, footholds
from areagame_night_drop._rules.assault import open_to_assault
from areagame_night_drop._rules.movement import allowance
from areagame_night_drop._rules.queries import box, grid, is_steady, objectives, on_map, stack, terrain
from areagame_night_drop._rules.weapons import Attack, Weapon, firepower, moving_attacks
from areagame_night_drop._state import FATIGUED, FRESH, WATCHING, Action, Activation, Piece, Squad, Town

Choice: TypeAlias = Option[Any]

GOOD_SHOT = 0.9
FAIR_SHOT = 0.45
FAIR_OP_FIRE = 0.6
ASSAULT_REACH = 5
GOOD_ASSAULT = 0.8


class Situation:
    """The acting unit with its options, and what the doctrine asks about them, each worked out once."""

    def __init__(self, position: Position, unit: Piece, options: Sequence[Choice]) -> None:
        self.position = position
        self.unit = unit
        self.options = options
        self.routes: dict[str, Way] = {each.places[-1]: each.value for each in options if type(each.value) is Way}

    def meaning(self, value: object) -> list[Choice]:
        """The option with this value, if it is on offer."""
        return [option for option in self.options if option.value == value]

    def going_to(self, place: str | None) -> list[Choice]:
        return self.meaning(self.routes[place]) if place in self.routes else []

    @cached_property
    def fire(self) -> Exposure:
        return Exposure(self.position, self.unit)

    @cached_property
    def goal(self) -> str | None:
        return goals(self.position, self.unit.side).get(self.unit.id)

    @property
    def has_far_to_go(self) -> bool:
        return self.goal is not None and costs_to(self.position, self.goal).get(self.unit.place or "", FAR) > 6

    @cached_property
    def destination(self) -> str | None:
        return destination(self.position, self.unit, self.goal, self.routes)

    @cached_property
    def shot(self) -> tuple[float, list[Choice]]:
        """The worth of the best shot on offer, and that shot."""
        shots = [(attack_worth(self.position, one.value), [one]) for one in self.options if type(one.value) is Attack]
        return max(shots, key=lambda shot: shot[0], default=(0, []))

    def shot_on_the_move(self, place: str) -> float:
        attacks = moving_attacks(self.position, self.unit, place)
        return max((attack_worth(self.position, attack) for attack in attacks), default=0)

    @cached_property
    def assault(self) -> tuple[float, str, str]:
        """The worth of the best assault, the hex to storm and the hex to storm it from."""
        position, unit = self.position, self.unit
        assert isinstance(unit, Squad)
        near, best = set(footholds(position, unit, self.routes, Action.ASSAULT)), (0.0, "", "")
        for place in open_to_assault(position, unit.side):
            starts = near.intersection(grid(position).adjacent(place))
            if starts and (worth := assault_worth(position, unit, place) - self._detour(place)) >= best[0]:
                risk, start = (
                    min((self._risk_of(at), at) for at in starts) if starts <= self.routes.keys() else (0, unit.hex)
                )
                best = max(best, (worth - risk, place, start))
        return best

    def _detour(self, place: str) -> float:
        """The price of a fight that wins no ground, which grows as time runs out."""
        position = self.position
        is_aside = place not in objectives(position) and self.goal != self.unit.place
        return (
            position.dial("a fight aside", 3, 2) * (position.turn / box(position).parameters.rounds) ** 2
            if is_aside
            else 0
        )

    @cached_property
    def _danger(self) -> Mapping[str, float]:
        return self.fire.dangers()

    def _risk_of(self, start: str) -> float:
        position, unit = self.position, self.unit
        left_behind = objectives(position).get(unit.place or "", 0) if self.goal == unit.place else 0
        exposure = max(self._danger[start] - (self._danger[unit.hex] if unit.exposed else 0), 0)
        return 0.01 + self.fire.gauntlet(self.routes[start].path) + 0.3 * exposure + 2 * left_behind

    def moves(self) -> list[Choice]:
        """The option that starts the move to the destination, with a shot on the way if there is one to be had."""
        position, unit, end = self.position, self.unit, self.destination
        if end is None:
            return []
        if self.routes[end].cost <= allowance(position, unit, Action.FIRE_AND_MOVE):
            firing = self.meaning(Action.FIRE_AND_MOVE)
            if firing and any(map(self.shot_on_the_move, filter(None, (unit.place, end)))):
                return firing
        return self.going_to(end)


def _step(name: str, find: Callable[[Situation], Sequence[Choice]]) -> Priority[Situation, Choice]:
    return when(name, lambda _position, situation: find(situation))


def _seize(now: Situation) -> list[Choice]:
    position, end = now.position, now.destination
    if end not in objectives(position) or position.part(Town).control.get(end or "") == now.unit.side:
        return []
    return [] if stack(position, end) else now.moves()


def _storm(now: Situation) -> list[Choice]:
    least = max(0, now.position.dial("good assault", GOOD_ASSAULT, 0.8))
    return [option for option in now.meaning(Action.ASSAULT) if now.assault[0] > max(least, now.shot[0])]


def must_watch(position: Position, unit: Piece, goal: str | None) -> bool:
    """Whether op fire, which can stop an assault, will do more for a unit than its action."""
    if not unit.exposed or not isinstance(unit, Squad) or Figure.MORTAR in unit.figures:
        return False
    ranges, reach = grid(position).distances(unit.hex), position.dial("watches within", ASSAULT_REACH + 0.5, 2)
    near = [
        ranges[enemy.hex]
        for enemy in on_map(position, ENEMY[unit.side])
        if enemy.posture is FRESH and ranges[enemy.hex] <= reach
        if isinstance(enemy, Squad) and not enemy.has_crew and is_steady(enemy)
    ]
    if not (movers := len(near) - near.count(1)):
        return False
    friends = sum(ranges[friend.hex] <= ASSAULT_REACH for friend in on_map(position, unit.side))
    if len(near) > friends and terrain(position, unit.hex).cover:
        return True
    if goal != unit.place:
        return False
    return movers > 1 if unit.has_crew else Exposure(position, unit).field_of_fire(unit.hex) < FAIR_SHOT


def _good_shot(now: Situation) -> list[Choice]:
    least = now.position.dial("good shot", GOOD_SHOT) * (2 if now.has_far_to_go else 1)
    return now.shot[1] if now.shot[0] >= least else []


def _guard(now: Situation) -> list[Choice]:
    return now.meaning(WATCHING) if must_watch(now.position, now.unit, now.goal) else []


def _treat(now: Situation) -> list[Choice]:
    return [each for each in now.options if type(each.value) is Heal and range_to_enemy(now.position, now.unit) > 2]


ACTION: Doctrine[Situation, Choice] = Doctrine(
    "action",
    "6.1",
    [
        _step("an objective lies open", _seize),
        _step("the assault promises more than a shot", _storm),
        _step("the enemy may close in", _guard),
        _step("it has a good shot", _good_shot),
        _step("there is a better place for it", Situation.moves),
        _step(
            "it has a fair shot, and no reason to move",
            lambda now: now.shot[1] if now.shot[0] >= now.position.dial("fair shot", FAIR_SHOT, 0.3) else [],
        ),
        _step("there is time to tend the wounded", _treat),
        _step("it holds its ground", lambda now: now.meaning(WATCHING) or now.shot[1]),
        _step("it can do nothing useful", lambda now: now.meaning(FATIGUED)),
    ],
)


def _go_in(now: Situation) -> list[Choice]:
    if now.position.part(Activation).action is not Action.ASSAULT:
        return []
    worth, place, start = now.assault
    if worth <= 0:
        return []
    return now.meaning(Storm(place)) if start == now.unit.place else now.going_to(start)


def _call_off(now: Situation) -> list[Choice]:
    return now.meaning(None) if now.position.part(Activation).action is Action.ASSAULT else []


def _fire_now(now: Situation) -> list[Choice]:
    worth, shot = now.shot
    return shot if shot and (now.destination is None or worth >= now.shot_on_the_move(now.destination)) else []


MANOEUVRE: Doctrine[Situation, Choice] = Doctrine(
    "manoeuvre",
    "7.1",
    [
        _step("the best way into the assault", _go_in),
        _step("the assault is no longer worth it", _call_off),
        _step("its best shot is from here", _fire_now),
        _step("the best hex on the way to its objective", lambda now: now.going_to(now.destination)),
        _step("it has gone far enough", lambda now: now.meaning(None)),
    ],
)


def range_to_enemy(position: Position, unit: Piece) -> float:
    if unit.place is None:
        return FAR
    ranges, side = grid(position).distances(unit.place), unit.side
    return min([ranges[one.place] for one in position.units(Piece) if one.side != side and one.place], default=FAR)


def _is_gunner_in_reach(position: Position, _side: str, unit: Piece) -> bool:
    return (not isinstance(unit, Squad) or unit.has_crew) and range_to_enemy(position, unit) <= 4


def _turn_to_act(position: Position, _side: str, unit: Piece) -> float:
    """In the last round a trained player may keep those in the fight back, until the enemy cannot reply."""
    is_last = position.turn == box(position).parameters.rounds
    waits = position.dial("last round: the nearest act last" if is_last else "the nearest act last", 0, 1) > 0.5
    return range_to_enemy(position, unit) * (-1 if waits else 1)


NEXT_UNIT: Doctrine[str, Piece] = Doctrine(
    "next-unit",
    "6.1",
    [
        prefer("heavy weapons prepare the way", _is_gunner_in_reach),
        least("nearest to the enemy", _turn_to_act),
        most("the strongest", lambda position, _side, unit: firepower(position, unit)),
    ],
)


def _op_fire_worth(position: Position, _mover: Piece, attack: Attack) -> float:
    stays_ready = attack.fires[0].weapon is Weapon.GUN
    return attack_worth(position, attack) * (1.6 if stays_ready else 1)


def worth_op_fire(position: Position, mover: Piece, attack: Attack) -> bool:
    is_last_chance = position.board.distance(attack.fires[0].unit.hex, mover.hex) == 1
    return is_last_chance or _op_fire_worth(position, mover, attack) >= position.dial("fair op fire", FAIR_OP_FIRE, 0.4)


OP_FIRE: Doctrine[Piece, Attack] = Doctrine("op-fire", "9.1", [most("the most telling shot", _op_fire_worth)])

PURCHASE: Doctrine[str, Purchase] = Doctrine(
    "purchase",
    "5.3",
    [
        prefer("only squads can take buildings", lambda _position, _side, purchase: purchase.squad),
        least("the most squads for the points", lambda _position, _side, purchase: purchase.cost),
    ],
)

REFUGE: Doctrine[Piece, str] = Doctrine(
    "refuge",
    "10.3",
    [
        most("the best cover", lambda position, _unit, place: terrain(position, place).cover),
        least("the least fire", lambda position, unit, place: Exposure(position, unit).dangers()[place]),
        most("worth the most", lambda position, _unit, place: box(position).objectives.get(place, 0)),
    ],
)
