"""Victory levels and sudden death."""

from collections.abc import Callable, Iterable, Mapping
from typing import Annotated

from attrs import field, frozen

from areagame._model.marks import Within
from areagame._model.picture import Sheet
from areagame._model.results import Score
from areagame._rules.components import Components
from areagame._rules.display import Display
from areagame._rules.pieces import Brings, Piece, require, side_ids, wrappable
from areagame._rules.position import Position
from areagame._rules.victory import Victory, highest_score


@frozen(kw_only=True)
class Level:
    at_least: float = -float("inf")
    winner: str | None = None


@frozen(kw_only=True)
class PrintedVictory:
    last_turn: Annotated[int, Within(1, 1000)]
    levels: dict[str, Level] = field(factory=dict)

    def __attrs_post_init__(self) -> None:
        floors = [level.at_least for level in self.levels.values()]
        if floors and floors.count(Level().at_least) != 1:
            raise ValueError("levels: each needs `at-least`, but for the lowest, which has none.")
        if len(set(floors)) < len(floors):
            raise ValueError("levels: two of them have the same `at-least`.")

    def ladder(self) -> list[tuple[str, Level]]:
        return sorted(self.levels.items(), key=lambda each: -each[1].at_least)


@frozen(eq=False, slots=False, repr=False)
class VictoryLevels(Piece[PrintedVictory]):
    """Who wins, and by how much. Give it to the `Scenario` as `victory`.

    Its section has `last-turn`, and perhaps `levels`, such as `"Red victory" = { at-least = 5, winner = "red" }`.
    They measure the score of the first side that is scored, less the others'. The lowest has no `at-least`, and a draw
    no `winner`. With no levels, the highest score wins.
    """

    score: Callable[[Position], Iterable[Score]]
    """The score so far, line by line."""
    sudden_death: Callable[[Position], tuple[str | None, str] | None] = field(default=lambda _: None, kw_only=True)
    """Asked after each phase: the winner and a sentence that says why, if the game is decided."""
    ends: Callable[[Position], str | None] = field(default=lambda _: None, kw_only=True)
    """Asked after each phase: a sentence, if play is over early and the score is to decide."""
    objectives: Callable[[Position, str], Mapping[str, float]] | None = field(default=None, kw_only=True)
    """What each place is worth to a side, for bots: `Control.objectives`, say."""

    @wrappable
    def winner(self, position: Position, scores: Mapping[str, float]) -> tuple[str | None, str]:
        """Who would win if the game ended with these scores, and why."""
        if decided := self.sudden_death(position):
            return decided[0], "The score does not count."
        first, *others = scores.values()
        net = round(first - sum(others), 9)
        for name, level in self.printed(position).ladder():
            if net >= level.at_least:
                return level.winner, f"{name}, at {net:g} {'net ' if others else ''}points."
        return highest_score(position, scores)

    def __call__(self, components: Components) -> Victory:
        def ends(position: Position) -> str | None:
            return decided[1] if (decided := self.sudden_death(position)) else self.ends(position)

        last_turn = self.among(components).last_turn
        return Victory(last_turn, self.score, self.winner, ends, rule=self.rule, objectives=self.objectives)

    def brings(self) -> Brings:
        summary = f"The score decides the game after turn {{{self.id}.last-turn}}."
        return Brings(section=PrintedVictory, summary=summary, display=Display(sheets=self._sheets, goal=self._goal))

    def check(self, position: Position) -> None:
        if not any(side.scored for side in position.rules.sides):
            raise ValueError("levels: no side is scored, so there is nothing to measure.")
        for name, level in self.printed(position).levels.items():
            require(f"levels.{name}.winner", level.winner, side_ids(position), "side")

    def _goal(self, position: Position, side: str) -> float | None:
        """Only where one side is scored is there a number to aim at."""
        floors = [level.at_least for level in self.printed(position).levels.values() if level.winner == side]
        return min(floors) if floors and min(floors) > Level().at_least and list(position.scores()) == [side] else None

    def _sheets(self, position: Position) -> list[Sheet]:
        ladder = self.printed(position).ladder()
        rows = tuple((name, "less" if each is ladder[-1][1] else f"{each.at_least:g} or more") for name, each in ladder)
        return [Sheet(self.title, ("Level", " less ".join(position.scores())), rows, on_request=True)] if rows else []
