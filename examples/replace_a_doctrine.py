"""A variant of St. Nazaire in which the Germans shoot at the demolition parties first, and what that costs the raid."""

import areagame
from areagame import Doctrine, Variant, prefer
from areagame_st_nazaire import GERMAN_FIRE, CommandoKind

CHARGES_FIRST = prefer("it carries charges", lambda position, firer, party: party.kind is CommandoKind.DEMOLITION)

GUARD_THE_DOCKS = Variant(
    "guard-the-docks",
    "German fire seeks out the men with the charges.",
    of="st-nazaire",
    doctrines=[Doctrine(GERMAN_FIRE.id, GERMAN_FIRE.rule, [CHARGES_FIRST, *GERMAN_FIRE.priorities], tie="die")],
)

if __name__ == "__main__":
    game = areagame.new_game("st-nazaire", seed=1, variants=[GUARD_THE_DOCKS])
    areagame.play(game)
    print(*[event for event in game.events if "it carries charges" in event.text][:3], sep="\n")
    print(areagame.compare("st-nazaire", b={"variants": [GUARD_THE_DOCKS]}, games=20, seed=1, workers=1))
