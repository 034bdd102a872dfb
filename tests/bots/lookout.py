"""A bot that always guesses too low, unless its dial is turned. Each turn scores 5 less the error, and a die."""

from attrs import define, frozen

import areagame as ag
from areagame.boards import AreaBoard

BEST = 7


@frozen
class Printed:
    best: int = BEST


@define
class Tally:
    points: int = 0


async def guess(ctx):
    options = [ag.Option(str(number), "Guess {}", number, value=number) for number in range(12)]
    number = await ctx.ask("us", lambda: options, "How far off is it?", kind="guess", rule="1")
    roll = ctx.dice("the wind")
    ctx.log("1", "The wind: {}.", roll)
    ctx.part(Tally).points += 5 - abs(number - ctx.components(Printed).best) + roll[0]


LOOKOUT = ag.Scenario(
    "lookout",
    "Guess a range.",
    components=ag.Box(Printed, {"best": BEST, "board": {"areas": {"top": {"x": 0, "y": 0}}}}),
    rules={"1": "Guess."},
    board=AreaBoard,
    sides=["us"],
    state=[Tally],
    phases=[ag.Phase("guess", "Guess", "1", guess)],
    victory=ag.Victory(
        4,
        lambda pos: [ag.Score("us", "points", pos.part(Tally).points)],
        lambda pos, scores: ("us" if scores["us"] >= 34 else None, "It is counted."),
    ),
    players={"standard": lambda view: str(min(11, max(0, round(view.dial("range", 4, 1)))))},
)
