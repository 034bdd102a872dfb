"""A variant of St. Nazaire in which the Germans shoot at the demolition parties first, and what that costs the raid."""

import areagame
from areagame import About, Doctrine, hookimpl, prefer
from areagame_st_nazaire import GERMAN_FIRE, CommandoKind


@hookimpl
def areagame_about():
    return About("guard-the-docks", "German fire seeks out the men with the charges.", variant_of="st-nazaire")


@hookimpl
def areagame_doctrines():
    first = prefer("it carries charges", lambda position, firer, party: party.kind is CommandoKind.DEMOLITION)
    return [Doctrine(GERMAN_FIRE.id, GERMAN_FIRE.rule, [first, *GERMAN_FIRE.priorities], tie="die")]


if __name__ == "__main__":
    game = areagame.new_game("st-nazaire", seed=1, variants=[__file__])
    areagame.play(game)
    print(*[event for event in game.events if "it carries charges" in event.text][:3], sep="\n")
    print(areagame.compare("st-nazaire", a={}, b={"variants": [__file__]}, games=20, seed=1, workers=1))
