"""Raid on St. Nazaire: change the plan, aim a shot, give orders, and let the bot finish the raid."""

import areagame
from areagame_st_nazaire import Boat

# The Game Log is a component, so house rules can change it. Wilson goes for the Old Entrance, not the power station.
plan = {"game-log": {"wilson": {"landing": "366", "primary": "213"}}}
game = areagame.new_game("st-nazaire", seed=5, rules=[plan], variants=["no-bombing-raid"])
game.choose("accept")

# An order answers for us: this one sails, lands and marches, and leaves us the shooting.
game.give("british", "plan")
bot = areagame.player("standard")
while game.decision and game.decision.kind != "covering-fire":
    game.choose(bot(game.view("british")))

assert game.decision is not None
print(game.decision.prompt)
for option in game.decision.options:
    print(f"  {option}")

heard = len(game.events)
game.choose(game.decision.options[0])
print(next(event for event in game.events[heard:] if event.kind == "attack"))

afloat = game.view("british").units(Boat)
print(f"{len(afloat)} boats are afloat, and {sum(boat.burning for boat in afloat)} of them burning.")

for order in game.orders("british", in_force=True):
    game.cancel("british", order)
result = areagame.play(game, players={"british": "standard"})
for line in result.lines:
    print(f"{line.points:5g}  {line.label}")
print(result.reason)
