"""What an after-action report says: the outcome, the plan, the turning points, each unit's fate, the player's notes."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from areagame._draw.documents import Block, Items, Picture, Title
from areagame._draw.page import svg
from areagame._engine.game import Game
from areagame._engine.requests import labelled
from areagame._engine.survey import Outset, Survey
from areagame._model.events import Event, seen_by
from areagame._model.fields import plain
from areagame._model.picture import Sheet
from areagame._model.secrets import as_known_to
from areagame._model.state import Unit
from areagame._model.text import listed
from areagame._rules.viewpoint import Viewpoint

_MOST_TURNING_POINTS = 4
_MOST_LINES = 6
_LINES_OF_A_LOSS = 4
_LOST, _GONE = "Lost", "Out of play"
_DEEDS = ("score", "demolition")
_OF_EVERY_UNIT = ("id", "name", "side", "place")


class AfterAction:
    """A finished game is told with its secrets, and any other as `side` knows it."""

    def __init__(self, game: Game, side: str | None) -> None:
        self.game, self.side, self.survey = game, side, Survey.of(game.machine)
        self.events = list(game.events) if game.over else seen_by(game.events, side)
        self.end = self._seen(Outset(game.state, game.rules, len(game.events)))
        self.end.result = game.result
        parts = self.end.snapshot()["parts"].values()
        self._records = [each for part in parts for each in part.values() if isinstance(each, dict)]
        is_open = game.over or not game.rules.has_secrets
        self.planners = [each for each in game.sides if is_open or each == side]
        self.turns = self._turns()
        """The position as each turn began."""
        self.start = next(iter(self.turns.values()), self.end)

    def blocks(self) -> list[Block]:
        title = Title(f"{self.game.rules.title}: after-action report", 1)
        parts = self._outcome(), self._plan(), self._turning_points(), self._notes(), self._fates(), self._changes()
        return [title, *(block for part in parts for block in part)]

    def _seen(self, outset: Outset) -> Viewpoint:
        position = Viewpoint(outset.rules, self.side)
        position.state = outset.state if self.game.over else as_known_to(outset.state, self.side)
        return position

    def _turns(self) -> dict[int, Viewpoint]:
        """A step is begun, and the turn moved on, only after its outset is noted."""
        found: dict[int, Viewpoint] = {}
        for outset, following in pairwise([*self.survey.outsets, Outset(self.game.state, self.game.rules, 0)]):
            if (turn := following.state.turn) and turn not in found:
                state = outset.state.copy()
                state.turn, state.phase = turn, ""
                found[turn] = self._seen(outset._replace(state=state))
        return found

    def _when(self, turn: int) -> str:
        return f"{self.game.rules.guide.turn_title} {turn}" if turn else "Set-up"

    def _named(self, place: str) -> str:
        """By its latest name, as new rules may have renamed or removed it."""
        return labelled(self.end.board if place in self.end.board else self.start.board, place)

    def _told(self, event: Event) -> str:
        return f"{event.text} ({event.rule})" if event.rule else event.text

    def _outcome(self) -> Iterator[Block]:
        game, result = self.game, self.game.result
        if result is None:
            yield f"The game is not over. {self.end.heading}."
        else:
            verdict = "It is a draw" if result.winner is None else f"The {result.winner.capitalize()} side wins"
            yield f"{verdict}. {result.reason}"
            yield f"Seed {game.seed}{f', with {listed(game.variants)}' if game.variants else ''}."
        yield Picture("The position at the end" if result else "The position now", svg(self.end))
        lines = [(line.side.capitalize(), line.label, f"{line.points:g}") for line in self.end.score()]
        totals = [(side.capitalize(), "Total", f"{total:g}") for side, total in self.end.scores().items()]
        if totals:
            yield Sheet("The score", ("Side", "For", "Points"), (*lines, *totals))

    # Plan against outcome

    def _plan(self) -> Iterator[Block]:
        yield Title("Plan against outcome" if (sheets := [*self._assignments(), *self._objectives()]) else "The start")
        yield Picture("The position as play began", svg(self.start))
        yield from sheets

    def _assignments(self) -> Iterator[Sheet]:
        """A plan is the places that the values of a player's units name as play begins: a landing, a target."""
        rows, places = [], set(self.start.board.places)
        for unit in self.start.units():
            values = plain(unit).items() if unit.side in self.planners else ()
            for name, place in values:
                if name not in _OF_EVERY_UNIT and isinstance(place, str) and place in places:
                    is_reached = place in self.survey.visited[unit.id]
                    outcome = f"Got there. {self._deed_at(place)}".strip() if is_reached else "Did not get there."
                    rows.append((unit.name, f"{name.replace('_', ' ').capitalize()}: {self._named(place)}", outcome))
        if rows:
            yield Sheet("Assignments", ("Unit", "Planned", "Outcome"), tuple(rows))

    def _objectives(self) -> Iterator[Sheet]:
        for side in self.planners:
            worth = sorted(self.start.objectives(side).items(), key=lambda each: -each[1])
            rows = [(self._named(at), f"{points:g}", self._outcome_at(at)) for at, points in worth]
            if rows:
                yield Sheet(f"Objectives of the {side.capitalize()} side", ("Place", "Worth", "Outcome"), tuple(rows))

    def _deed_at(self, place: str) -> str:
        deeds = [event for event in self.events if event.place == place and event.kind in _DEEDS]
        if deed := max(deeds[::-1], key=lambda event: event.kind == "score", default=None):
            return f"{self._when(deed.turn)}: {deed.text}"
        return ""

    def _outcome_at(self, place: str) -> str:
        holders = dict.fromkeys(unit.side.capitalize() for unit in self.end.at(place))
        return self._deed_at(place) or (f"Held by the {listed(holders)} side." if holders else "Nothing scored.")

    # Turning points

    def _turning_points(self) -> Iterator[Block]:
        """The turns with the largest share of all the points that changed hands and of all the units that were lost."""
        spans = dict(zip(self.turns, pairwise([*self.turns.values(), self.end]), strict=True))
        swings = {turn: _swing(*span) for turn, span in spans.items()}
        leavers = {turn: self._leavers(*span) for turn, span in spans.items()}
        losses = {turn: [*by_fate.get(_LOST, ()), *by_fate.get(_GONE, ())] for turn, by_fate in leavers.items()}
        moved = {turn: sum(map(abs, swing.values())) for turn, swing in swings.items()}
        all_moved, all_lost = sum(moved.values()) or 1, sum(map(len, losses.values())) or 1
        weights = {turn: moved[turn] / all_moved + len(losses[turn]) / all_lost for turn in spans}
        ranked = sorted(filter(weights.get, spans), key=lambda turn: -weights[turn])[:_MOST_TURNING_POINTS]
        if ranked:
            yield Title("Turning points")
        for turn in sorted(ranked):
            yield Title(spans[turn][0].heading, 3)
            gains = [f"The {side.capitalize()} score moves by {points:+g}." for side, points in swings[turn].items()]
            gone = [f"{fate}: {listed(units)}." for fate, units in leavers[turn].items()]
            yield " ".join([*gains, *gone])
            lines = [each for each in self.events if each.turn == turn and each.kind in ("score", "loss")]
            shown = sorted(lines, key=lambda each: (each.kind != "score", each.minor))[:_MOST_LINES]
            if shown:
                yield Items(tuple(self._told(each) for each in lines if each in shown))
            if turn == ranked[0] and spans[turn][1] is not self.end:
                yield Picture(f"After {self._when(turn).lower()}", svg(spans[turn][1]))

    def _leavers(self, before: Viewpoint, after: Viewpoint) -> dict[str, list[Unit]]:
        """By their fates, since a unit that has gone home is not lost. Nor is one that has only gone into hiding."""
        found: dict[str, list[Unit]] = {}
        for unit in before.units():
            if unit.id not in after.state.units and self._is_gone(unit):
                told, word = self._last_word(unit)
                found.setdefault(_LOST if told and told.kind == "loss" else word.capitalize() or _GONE, []).append(unit)
        return found

    def _is_gone(self, unit: Unit) -> bool:
        return unit.id not in self.game.state.units

    # Fates

    def _fates(self) -> Iterator[Block]:
        yield Title("Each unit's fate")
        gone = (unit for unit in self.survey.met.values() if self._is_gone(unit))
        known = [
            *self.end.units(),
            *(unit for unit in gone if self.game.over or unit.side == self.side or not unit.hidden),
        ]
        order = [side.id for side in self.game.rules.sides]
        for side, units in groupby(sorted(known, key=lambda unit: order.index(unit.side)), lambda unit: unit.side):
            rows = tuple((unit.name, self._fate(unit)) for unit in units)
            yield Sheet(f"The {side.capitalize()} side", ("Unit", "Fate"), rows)

    def _near_its_end(self, unit: Unit) -> Sequence[Event]:
        line = self.survey.last_lines.get(unit.id, 0)
        return self.survey.ctx.record.events[line : line + _LINES_OF_A_LOSS]

    def _last_word(self, unit: Unit) -> tuple[Event | None, str]:
        """The line of the log about its leaving, and the word that a part of the state keeps under its id."""
        near = self._near_its_end(unit)
        naming = [event for event in (near if self.game.over else seen_by(near, self.side)) if unit.id in event.units]
        words = [word for each in self._records if isinstance(word := each.get(unit.id), str)]
        return max(naming[::-1], key=lambda event: event.kind == "loss", default=None), next(iter(words), "")

    def _departure(self, unit: Unit) -> str:
        (told, word), near = self._last_word(unit), self._near_its_end(unit)
        last = told or next(iter(near[1:] or near), None)
        fate = self._told(told) if told else f"{word or 'it leaves play'}."
        return f"{self._when(last.turn if last else self.end.turn)}: {fate}"

    def _fate(self, unit: Unit) -> str:
        if self._is_gone(unit):
            return self._departure(unit)
        counter = self.end.rules.display.counter
        face = counter(self.end, unit) if counter else None
        where = "Off the map" if unit.place is None else f"In {labelled(self.end.board, unit.place)}"
        marks = [f"strength {face.strength}"] * bool(face.strength) + [*face.status] if face else []
        return f"{', '.join([where, *marks])}."

    # The player's own hand

    def _notes(self) -> Iterator[Block]:
        if notes := [event for event in self.events if event.kind == "note"]:
            yield Title("The player's notes")
            yield Items(tuple(f"{self._when(each.turn)}: {each.text.removeprefix('Note: ')}" for each in notes))

    def _changes(self) -> Iterator[Block]:
        if changes := [event for event in self.events if event.kind in ("correction", "revision")]:
            yield Title("Corrections and changes of rules")
            yield Items(tuple(f"{self._when(each.turn)}: {each.text}" for each in changes))


def _swing(before: Viewpoint, after: Viewpoint) -> dict[str, float]:
    earlier = before.scores()
    return {side: round(now - earlier[side], 9) for side, now in after.scores().items() if now != earlier[side]}
