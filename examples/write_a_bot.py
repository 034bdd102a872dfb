"""Write a bot, and measure it against the scenario's own on the same dice.

A bot is a function from a view to an option. This one has its own idea of covering fire, and borrows the rest.
`areagame rules st-nazaire --decisions` lists the kinds of decision, with the types of their values. To watch it play:
`areagame play st-nazaire --auto --player british=examples/write_a_bot.py:lights_first`.
"""

from typing import Any

import areagame
from areagame_st_nazaire import Searchlight

standard = areagame.player("standard")


def lights_first(view: areagame.View) -> areagame.Option[Any] | str:
    """Shoots out the searchlights before any gun."""
    assert view.decision is not None
    if view.decision.kind == "covering-fire":
        for option in view.decision.options:
            if isinstance(option.value, Searchlight):
                return option.because("a boat in the dark is harder to hit")
    return standard(view)


if __name__ == "__main__":
    game = areagame.new_game("st-nazaire", seed=1)
    areagame.play(game, players={"british": lights_first})
    print(next(event for event in game.events if "in the dark" in event.text))

    # So few games cannot settle it, and the report says so. Try a thousand.
    print(areagame.compare("st-nazaire", b={"players": {"british": lights_first}}, games=10, workers=1))
