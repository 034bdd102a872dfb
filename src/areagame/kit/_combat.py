"""Three ways to resolve a fight: a table with columns, opposed totals and a pool of dice."""

import functools
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from typing import Annotated, Generic, TypeVar

from attrs import field, frozen

from areagame._model.marks import Within
from areagame._model.options import Modifier, Outlook
from areagame._model.picture import Sheet
from areagame._model.state import Unit
from areagame._model.text import percent
from areagame._rules.context import Context
from areagame._rules.dice import Dice, Roll
from areagame._rules.display import Display
from areagame._rules.pieces import Brings, Piece, wrappable
from areagame._rules.position import Position
from areagame._rules.tables import MOST_SIDES, Chart, ColumnTable, Reading, dice_named, heading_value, spelt

R = TypeVar("R")


def _total(position: Position, units: Sequence[Unit]) -> float:
    return sum(position.strength(unit) for unit in units)


def _sum(modifiers: Sequence[Modifier]) -> int:
    return sum(each.value for each in modifiers)


def _told(modifiers: Sequence[Modifier]) -> str:
    return "".join(f", {each}" for each in modifiers if each.value)


@frozen(eq=False, slots=False, repr=False)
class CombatTable(Piece[None], Generic[R]):
    """A combat results table, whose column is found from the strengths of the two sides and then shifted.

    It is `[tables.<id>]`, with `columns` of odds such as "3:1" or of differences such as "+2", and in each row a result
    for each column. Odds are rounded in the defender's favour. Any past an end of the table read as that end, and are
    shifted from there.
    """

    results: type[R] = str  # type: ignore[assignment]
    """What its cells hold: an enum, `int` or `str`."""
    good: tuple[R, ...] = field(default=(), kw_only=True)
    """The results that the attacker hopes for."""

    @functools.cached_property
    def table(self) -> ColumnTable[R]:
        """The `Table` behind it, whose `modifier` adds to the die. A roll is `about` the attackers and defenders."""
        return ColumnTable(self.id, self.results, self.good)

    @wrappable
    def column(
        self, position: Position, attackers: Sequence[Unit], defenders: Sequence[Unit], *shifts: Modifier
    ) -> str:
        """The heading of the column for an attack. A shift of +1 is one column to the right."""
        headings = list(self._columns(position))
        attack, defence = _total(position, attackers), _total(position, defenders)
        if ":" in headings[0]:
            reached = sum(attack >= heading_value(each) * Fraction(defence) for each in headings[1:]) if attack else 0
        else:
            reached = sum(attack - defence >= heading_value(each) for each in headings[1:])
        return headings[min(max(reached + _sum(shifts), 0), len(headings) - 1)]

    def odds(
        self, position: Position, attackers: Sequence[Unit], defenders: Sequence[Unit], *shifts: Modifier
    ) -> Mapping[R, Fraction]:
        """The exact chance of each result of an attack."""
        chart = self._columns(position)[self.column(position, attackers, defenders, *shifts)]
        return chart.odds(_sum(position.outlook(self.table, about=(attackers, defenders)).modifiers))

    def outlook(
        self, position: Position, attackers: Sequence[Unit], defenders: Sequence[Unit], *shifts: Modifier
    ) -> Outlook:
        """For `explain`: the column, the odds of each result, and the chance of a good one."""
        odds, column = (
            self.odds(position, attackers, defenders, *shifts),
            self.column(position, attackers, defenders, *shifts),
        )
        heading = column if ":" in column else f"column {column}"
        note = f"{heading}, {', '.join(f'{spelt(result)} {percent(chance)}' for result, chance in odds.items())}"
        good = sum((chance for result, chance in odds.items() if result in self.good), Fraction(0))
        return Outlook(note, good if self.good else None, "to succeed", shifts)

    @wrappable
    def resolve(self, ctx: Context, attackers: Sequence[Unit], defenders: Sequence[Unit], *shifts: Modifier) -> R:
        """Rolls an attack, logs it and returns the result, for your rule to carry out."""
        column, side = self.column(ctx, attackers, defenders, *shifts), attackers[0].side
        chart = self._columns(ctx)[column]
        row = ctx.roll(self.table, about=(attackers, defenders), side=side)
        result = chart.read(row.total)
        roll = Reading(row.faces, row.modifiers, row.total, result, side if self.good else None, chart, self.good)
        terms = f"{_total(ctx, attackers):g} to {_total(ctx, defenders):g}{_told(shifts)}"
        told = tuple(attackers), tuple(defenders), terms, column, roll, spelt(roll.result)
        ctx.log(self.rule, "Attack by {} on {} ({}) at {}: {}. {}.", *told, kind="attack", place=defenders[0].place)
        return roll.result

    def brings(self) -> Brings:
        summary = "An attack is rolled in the column for the strengths of the two sides, as shifted."
        return Brings(summary=summary, uses=[self.table], display=Display(sheets=self._sheets))

    def _columns(self, position: Position) -> Mapping[str, Chart[R]]:
        if self.id not in position.rules.charts:
            raise self.unnamed()
        return position.rules.charts[self.id].columns

    def _sheets(self, position: Position) -> list[Sheet]:
        chart = position.rules.charts[self.id]
        rows = tuple((str(total), *map(spelt, results)) for total, results in chart.rows.items())
        return [Sheet(self.title, (str(chart.dice), *chart.columns), rows, on_request=True)]


@frozen(kw_only=True)
class PrintedOpposed:
    dice: str

    def __attrs_post_init__(self) -> None:
        dice_named(self.dice)


@functools.cache
def _leads(dice: Dice) -> dict[int, Fraction]:
    """One roll less another is spread as twice the dice are, about 0."""
    middle = dice.count * (dice.sides + 1)
    return {total - middle: chance for total, chance in Dice(2 * dice.count, dice.sides).odds().items()}


@frozen(eq=False, slots=False, repr=False)
class Opposed(Piece[PrintedOpposed]):
    """Opposed totals: each side adds dice to its strength, and the margin decides. Its section has the `dice`.

    `attack` and `defence` are the modifiers of each side.
    """

    def odds(
        self,
        position: Position,
        attackers: Sequence[Unit],
        defenders: Sequence[Unit],
        attack: Sequence[Modifier] = (),
        defence: Sequence[Modifier] = (),
    ) -> dict[int, Fraction]:
        """The exact chance of each margin."""
        edge = _sum(self._terms(position, attackers, attack)) - _sum(self._terms(position, defenders, defence))
        return {edge + lead: chance for lead, chance in _leads(dice_named(self.printed(position).dice)).items()}

    def outlook(
        self,
        position: Position,
        attackers: Sequence[Unit],
        defenders: Sequence[Unit],
        attack: Sequence[Modifier] = (),
        defence: Sequence[Modifier] = (),
    ) -> Outlook:
        """For `explain`: the two totals before the dice, and the chance that the attackers' will be the higher."""
        odds = self.odds(position, attackers, defenders, attack, defence)
        ours, theirs = _sum(self._terms(position, attackers, attack)), _sum(self._terms(position, defenders, defence))
        chance = sum((chance for margin, chance in odds.items() if margin > 0), Fraction(0))
        against = (Modifier(name, -value) for name, value in defence)
        return Outlook(f"{ours} against {theirs}", chance, "to win", (*attack, *against))

    @wrappable
    def resolve(
        self,
        ctx: Context,
        attackers: Sequence[Unit],
        defenders: Sequence[Unit],
        attack: Sequence[Modifier] = (),
        defence: Sequence[Modifier] = (),
    ) -> int:
        """Rolls for both sides, logs it and returns the margin: the attackers' total less the defenders'."""
        dice = dice_named(self.printed(ctx).dice)
        ours, theirs = (
            ctx.check(purpose, *self._terms(ctx, units, modifiers), faces=ctx.dice(purpose, dice, units[0].side))
            for purpose, units, modifiers in (("the attack", attackers, attack), ("the defence", defenders, defence))
        )
        margin = ours.total - theirs.total
        told = tuple(attackers), ours, tuple(defenders), theirs, margin
        ctx.log(
            self.rule, "Attack by {} ({}) on {} ({}). Margin: {:+d}.", *told, kind="attack", place=defenders[0].place
        )
        return margin

    def brings(self) -> Brings:
        return Brings(section=PrintedOpposed, summary=f"Each side adds {{{self.id}.dice}} to its strength.")

    def _terms(self, position: Position, units: Sequence[Unit], modifiers: Sequence[Modifier]) -> list[Modifier]:
        return [Modifier("strength", int(_total(position, units))), *modifiers]


def hit_odds(dice: Dice, hits: Collection[int]) -> tuple[Fraction, ...]:
    """The chance that none of the dice shows one of these faces, that just one does, and so on up to all."""
    return _hit_odds(dice.count, dice.sides, len(hits))


@functools.lru_cache(maxsize=1024)
def _hit_odds(count: int, sides: int, ways: int) -> tuple[Fraction, ...]:
    at_least = [Dice(count, sides).chance_of_hits(range(ways), hits) for hits in range(count + 2)]
    return tuple(at_least[hits] - at_least[hits + 1] for hits in range(count + 1))


def net_odds(hits: Sequence[Fraction], saves: Sequence[Fraction]) -> tuple[Fraction, ...]:
    """The chance of each number of hits that is left once each save has cancelled one. All are as `hit_odds` gives."""
    left = [Fraction(0)] * len(hits)
    for scored, chance in enumerate(hits):
        for saved, other in enumerate(saves):
            left[max(scored - saved, 0)] += chance * other
    return tuple(left)


@frozen(kw_only=True)
class PrintedPool:
    hits_on: Annotated[int, Within(1, MOST_SIDES)]
    sides: Annotated[int, Within(2, MOST_SIDES)] = 6

    def __attrs_post_init__(self) -> None:
        if self.hits_on > self.sides:
            raise ValueError(f"hits-on: a die of {self.sides} sides never shows {self.hits_on}.")


@frozen(eq=False, slots=False, repr=False)
class DicePool(Piece[PrintedPool]):
    """A die for each point of the attackers' strength, of which each high one hits. A modifier adds or takes dice.

    Its section has `hits-on`, the lowest face that hits, and the `sides` of a die (6).
    """

    def odds(self, position: Position, attackers: Sequence[Unit], *modifiers: Modifier) -> tuple[Fraction, ...]:
        """The exact chance of no hit, of one, and so on."""
        return hit_odds(*self._pool(position, attackers, modifiers))

    def outlook(self, position: Position, attackers: Sequence[Unit], *modifiers: Modifier) -> Outlook:
        """For `explain`: the number of dice, and the chance of a hit."""
        dice, hits = self._pool(position, attackers, modifiers)
        return Outlook(str(dice), dice.chance_of_hits(hits), "to hit", modifiers)

    @wrappable
    def resolve(self, ctx: Context, attackers: Sequence[Unit], defenders: Sequence[Unit], *modifiers: Modifier) -> int:
        """Rolls the dice, logs it and returns the number of hits."""
        dice, hits = self._pool(ctx, attackers, modifiers)
        roll: Roll[int] = ctx.pool(self.title.lower(), dice, hits, attackers[0].side)
        told = tuple(attackers), tuple(defenders), f"{dice}{_told(modifiers)}", roll, roll.result
        ctx.log(self.rule, "Fire by {} on {} ({}): {}. Hits: {}.", *told, kind="attack", place=defenders[0].place)
        return roll.result

    def brings(self) -> Brings:
        summary = f"Roll a die for each point of strength. Each {{{self.id}.hits-on}} or more hits."
        return Brings(section=PrintedPool, summary=summary)

    def _pool(self, position: Position, units: Sequence[Unit], modifiers: Sequence[Modifier]) -> tuple[Dice, range]:
        pool, count = self.printed(position), int(_total(position, units)) + _sum(modifiers)
        return Dice(max(count, 0), pool.sides), range(pool.hits_on, pool.sides + 1)
