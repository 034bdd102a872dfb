"""Attack on the Iron Coast: make a move of your own, give an order, and let the bot finish the raid."""

import areagame

game = areagame.new_game("iron-coast", seed=4)
bot = areagame.player("standard")

# Leave the landing losses to the bot, and bring Demolition 1 off the Campbeltown by hand.
while game.decision and game.decision.kind == "landing-loss":
    game.choose(bot(game.view("british")))
game.choose("d1")

assert game.decision is not None
print(game.decision.prompt)
for option in game.decision.options:
    print(f"  {option}")

# A move may end on any legal point, in inches. An illegal one is refused with the reason.
try:
    game.choose("62.5,15")
except areagame.IllegalChoice as refusal:
    print(refusal)
game.choose("57.5,12")

# An order answers for its units until its job is done or one of them is hit.
game.give("british", "d1-pump-house")

result = areagame.play(game, players={"british": "standard"})
for event in game.events:
    if event.kind in ("demolition", "escape", "embark"):
        print(f"Turn {event.turn}  {event}")
print(result.reason)
