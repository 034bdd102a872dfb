"""The phases that the raid adds to the base game, and the procedures that it wraps."""

from areagame import Phase, Wrapping, wrap
from areagame_memoir44._raid import demolition, forces, queues, victory, withdrawal
from areagame_memoir44._rules import battle, deck, dice, losses, movement, orders, tactics, turn
from areagame_memoir44._rules.victory import award_medal

SETUP = [
    Phase("queues", "Queues", "10.1", queues.form_queues),
    Phase("rearrangement", "British queues", "10.2", queues.rearrange),
]
CLOSING = [Phase("round-up", "Round-up", "15.1", victory.round_up)]


def wrappings() -> list[Wrapping]:
    return [
        wrap(orders.muster, queues.muster),
        wrap(movement.moves, queues.moves),
        wrap(movement.relocate, queues.relocate),
        wrap(dice.firepower, queues.firepower),
        wrap(battle.may_take_ground, queues.may_take_ground),
        wrap(deck.replace_card, forces.replace_card),
        wrap(deck.read_card, forces.read_card),
        wrap(tactics.repair_limit, forces.repair_limit),
        wrap(movement.gait, forces.gait),
        wrap(losses.eliminate, forces.eliminate),
        wrap(movement.is_fixed, forces.is_fixed),
        wrap(dice.targets, forces.targets),
        wrap(movement.passes_through, forces.passes_through),
        wrap(losses.retreat_steps, forces.retreat_steps),
        wrap(battle.battle_options, demolition.battle_options),
        wrap(movement.closed_hexes, demolition.closed_hexes),
        wrap(movement.moves, withdrawal.moves),
        wrap(movement.make_move, withdrawal.make_move),
        wrap(turn.begin_turn, withdrawal.begin_turn),
        wrap(award_medal, victory.award_medal),
    ]
