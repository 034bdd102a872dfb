"""Which special rules a battle has."""

from collections.abc import Iterator, Sequence

from areagame import Position
from areagame_memoir44._components import Memoir
from areagame_memoir44._files import document
from areagame_memoir44._special import actions, medals, nations, terrain, troops
from areagame_memoir44._special.rule import SpecialRule, Specials, for_trait
from areagame_memoir44._state import Troop, type_of

# A later rule wraps an earlier one: a card is spent on a strike or a bridge before it orders anybody.
EVERY = (
    *(terrain.MINES, terrain.ICE, terrain.BARRIERS, terrain.RECOVERY, troops.TRUCKS, troops.BOATS),
    *(troops.WEAPONS, troops.ENGINEERS, troops.TIGERS, troops.CAMOUFLAGE),
    *(nations.JAPANESE, nations.COMMONWEALTH, terrain.CAVES, troops.BIG_GUNS, troops.TRAINS),
    *(terrain.HEADQUARTERS, nations.HIGH_COMMAND, nations.COMMISSAR, actions.NIGHT, actions.SMOKE, actions.DESERT),
    *(actions.AIR_DROPS, actions.BREAKTHROUGH_DECK, actions.ARMOUR_BREAKS_THROUGH, nations.GUNG_HO),
    *(actions.BRIDGES, actions.AIR_STRIKES, medals.EXITS, medals.PRIZES, medals.TURN_START),
    *(for_trait("18.5", "italian"), for_trait("19.9", "slow-armour"), medals.NO_KILLS),
)


def in_force(box: Memoir) -> list[SpecialRule]:
    return [rule for rule in EVERY if rule.applies(box)]


def summaries(box: Memoir) -> list[tuple[SpecialRule, str]]:
    """Of those in force, in the order of their numbers."""
    return [(rule, document("rules/special.toml")[rule.id]) for rule in sorted(in_force(box), key=lambda each: each.id)]


def specials_are_sound(rules: Sequence[SpecialRule], position: Position) -> Iterator[str]:
    """A correction could bring in a unit whose abilities would then go unheeded."""
    for its_type, unit in {type_of(position, unit): unit for unit in position.units(Troop)}.items():
        for rule in EVERY:
            if rule.needed_by and rule.needed_by(its_type) and not any(rule is each for each in rules):
                yield f"{unit} needs rule {rule.id}, which is in force only if the set-up has such a unit"
    state = position.part(Specials)
    if any(place not in position.board for places in (state.mines, *state.smoke.values()) for place in places):
        yield "mines and smoke must be on hexes of the board"
