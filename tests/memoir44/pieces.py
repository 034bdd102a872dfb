"""Small positions for the tests. Along a row the hexes run A5, B5, C5; G5 also touches F4, G4, F6 and G6."""

from pathlib import Path

from areagame.testing import position
from areagame_memoir44 import Cards, Play, Raid, Troop, Works, moves, read_card
from areagame_memoir44._rules import battle, movement, turn
from areagame_memoir44._rules.deck import PLAIN_ORDER
from areagame_memoir44._rules.dice import shots
from areagame_memoir44._state import Command

INF, ARMOUR, GRENADE, STAR, FLAG = 1, 3, 4, 5, 6
MISS = STAR
THREE_BRIDGES = Path(__file__).parents[2] / "examples" / "three-bridges.m44"
REAL = Path(__file__).parents[3] / "shared" / "reference" / "m44"
FIGURES = {"armour": 3, "resistance": 3, "artillery": 2, "demolition-squad": 2, "tiger": 1, "sniper": 1, "wagon": 3}
BASE_KINDS = ("infantry", "special-forces", "resistance", "armour", "elite-armour", "artillery")


def troop(side, id, place, kind, figures=None, **fields):
    full = fields.pop("full", FIGURES.get(kind, 4))
    return Troop(id=id, name=id, side=side, place=place, kind=kind, figures=figures or full, full=full, **fields)


def ally(place, kind="infantry", id="a", **fields):
    return troop("allies", id, place, kind, **fields)


def axis(place, kind="infantry", id="x", **fields):
    return troop("axis", id, place, kind, **fields)


def commando(place, id="c", **fields):
    return troop("british", id, place, "commandos", **fields)


def squad(place, id="d", **fields):
    return troop("british", id, place, "demolition-squad", **fields)


def german(place, kind="infantry", id="g", **fields):
    return troop("german", id, place, kind, **fields)


def _dealt(sandbox, sides):
    cards = sandbox.part(Cards)
    for side in sides:
        cards.hands[side], cards.drawn[side], cards.buried[side] = [], [], []
    return sandbox


def field(*units, terrain=None, sandbags=(), wire=(), bunkers=None, medals=6, objectives=None, **board):
    """The base game on an open board, with the Allies at the bottom, and the special rules that its units need."""
    empty_deck, special, variants = (
        board.pop("empty_deck", "reshuffle"),
        board.pop("special", {}),
        board.pop("variants", ()),
    )
    unusual = [unit for unit in units if unit.traits or unit.kind not in BASE_KINDS]
    placed = {unit.place: {"side": unit.side, "kind": unit.kind, "traits": list(unit.traits)} for unit in unusual}
    armies = {
        "allies": {"adjective": "Allied", "edge": "bottom", "cards": 1, "medals": medals, "air-dice": 2},
        "axis": {"adjective": "Axis", "edge": "top", "cards": 1, "medals": medals, "air-dice": 1},
    }
    empty = {"replace": True}
    rules = {
        "special": special,
        "board": {"hexes": empty | (terrain or {}), "bunkers": empty | (bunkers or {}), **board},
        "battle": {
            "special-rules": "none",
            "first": "allies",
            "empty-deck": empty_deck,
            "armies": empty | armies,
            "units": empty | placed,
            "objectives": objectives or {},
        },
    }
    sandbox = _dealt(position("memoir44", *units, rules=[rules], variants=variants), armies)
    sandbox.part(Works).sandbags += sandbags
    sandbox.part(Works).wire += wire
    return sandbox


def harbour(*units, rules=(), **queues):
    """The raid's map with only these units. Each queue is given as a list of units, head first."""
    queued = [unit for line in queues.values() for unit in line]
    sandbox = _dealt(position("memoir44", *units, *queued, rules=rules), ("british", "german"))
    for key in ("old-mole", "old-entrance", "southern-caisson", "west", "north"):
        sandbox.part(Raid).queues[key] = [unit.id for unit in queues.get(key.replace("-", "_"), ())]
    sandbox.run(turn.begin_turn, "british")
    return sandbox


async def _act(ctx, side):
    await turn.play_card(ctx, side)
    await movement.move_units(ctx, side)
    await battle.fight_battles(ctx, side)


def _holding(sandbox, side, card, others):
    sandbox.part(Cards).hands[side][:] = [card, *others]
    return [card] if set(others) - {card} else []


def play(sandbox, side, card, *choices, dice=(), others=()):
    """Plays a card, and runs the turn up to its draw."""
    sandbox.run(_act, side, choices=[*_holding(sandbox, side, card, others), *choices], dice=dice)


def asked(sandbox, side, card, *choices, dice=(), others=()):
    """The option ids, but for passing, of the first decision after these choices."""
    answers = [*_holding(sandbox, side, card, others), *choices]
    return ids(sandbox.run_to_decision(_act, side, choices=answers, dice=dice))


def ids(decision):
    return {option.id for option in decision.options} - {"pass"}


def ordered(sandbox):
    return {unit.id for unit in sandbox.units(Troop) if unit.ordered}


def reach(sandbox, unit, card=None):
    """Each hex or way out that a unit can move to, and whether it could then battle."""
    under = read_card(sandbox, card) if card else PLAIN_ORDER
    return {move.exit or move.path[-1]: move.battles for move in moves(sandbox, unit, under)}


def dice_at(sandbox, unit, target):
    return next((dice.size for foe, dice in shots(sandbox, unit, unit.place, PLAIN_ORDER) if foe is target), 0)


def last_played(sandbox, side, card, section=None):
    sandbox.part(Command).last[side] = Play(card, side, section)
