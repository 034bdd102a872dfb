"""A game as it is set up, thinned out to the units that a test is about."""

from areagame.testing import position


def set_up_with_only(scenario, places, **options):
    """Keeps the units whose ids are the keys of `places`, each moved to its place."""
    game = position(scenario, setup=True, **options)
    for unit in game.each(game.units()):
        if unit.id in places:
            unit.place = places[unit.id]
        else:
            game.remove(unit)
    return game
