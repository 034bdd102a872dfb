"""Operation Chariot: what the British know, a move of your own, and a German bot with changed Orders."""

import areagame
from areagame_chariot import STOSSTRUPPEN_CONTAIN, Aim, Commando, Infantry


def commandos(position: areagame.Position, unit: object) -> list[Aim]:
    return [Aim(squad.name, squad.place) for squad in position.units(Commando) if squad.place]


# A variant in which the Stosstruppen forget the targets and go for the commandos.
steps = [areagame.when("it wants a fight", commandos), *STOSSTRUPPEN_CONTAIN.priorities]
attack = areagame.Doctrine(STOSSTRUPPEN_CONTAIN.id, STOSSTRUPPEN_CONTAIN.rule, steps)
hotheads = areagame.Variant("hotheads", "The Stosstruppen attack.", of="chariot", doctrines=[attack])

game = areagame.new_game("chariot", seed=3, variants=[hotheads])
bot = areagame.player("standard")

# Leave the set-up and the landing to the bots, until the first squad is to act.
while game.decision and game.decision.kind != "action":
    game.choose(bot(game.view(game.decision.side)))

# The sentries are in the game, but not in the British view of it.
for side in ("german", "british"):
    print(f"The {side} player knows of", ", ".join(unit.name for unit in game.view(side).units(Infantry)))

assert game.decision is not None
print(game.decision.prompt)
for option in game.decision.options:
    print(f"  {option}")

# A move may end on any legal point. An illegal one is refused with the reason.
try:
    game.choose("10,2")
except areagame.IllegalChoice as refusal:
    print(refusal)
game.choose("5,4")

result = areagame.play(game)
reasons = [event for event in game.events if event.kind == "reason" and "wants a fight" in event.text]
for event in (*reasons[:3], *(event for event in game.events if event.kind == "demolition")):
    print(f"Turn {event.turn}  {event}")
print(result.reason)
