"""Write a bot, and measure it against the scenario's own on the same dice.

A bot is a function from a view to an option. This one has its own idea of covering fire, and borrows the rest.
"""

from typing import Any

import areagame

standard = areagame.player("standard")


def lights_first(view: areagame.View) -> areagame.Option[Any] | str:
    """Shoots out the searchlights before any gun."""
    assert view.decision is not None
    if view.decision.rule == "7.2":
        for option in view.decision.options:
            if option.target is not None and view.unit(option.target).name.startswith("Searchlight"):
                return option.because("a boat in the dark is harder to hit")
    return standard(view)


if __name__ == "__main__":
    game = areagame.new_game("st-nazaire", seed=1)
    areagame.play(game, players={"british": lights_first})
    print(next(event for event in game.events if "in the dark" in event.text))

    # So few games cannot settle it, and the report says so. Try a thousand.
    print(areagame.compare("st-nazaire", b={"players": {"british": lights_first}}, games=10, workers=1))
