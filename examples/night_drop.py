"""Night Drop: choose the drop zone, see what the American knows of the counterattack, and let the bots fight."""

from collections import Counter

import areagame
from areagame_night_drop import Counterattack

game = areagame.new_game("night-drop", seed=7)
bot = areagame.player("standard")

# The German sets up first. Each hex that the marker could go in says how the drop would scatter.
areagame.advance(game, players={"german": "standard"})
assert game.decision is not None
print(game.decision.option("H17"))
game.choose("H17")
areagame.advance(game, players={"german": "standard"})  # a squad may have to flee a fire
for event in game.events:
    if event.phase in ("fires", "drop") and not event.minor:
        print(event)

# By round 3 the German has hidden his token. The American's view lacks it, and each imagined game deals another.
while game.decision and game.state.turn < 3:
    game.choose(bot(game.view(game.decision.side)))
american = game.view("american")
print("The German knows:", game.view("german").part(Counterattack).token)
print("The American knows:", american.part(Counterattack).token)
guesses = (american.imagine(seed).state.part(Counterattack).token for seed in range(30))
print("Edges in 30 imagined games:", dict(Counter(str(token.edge) for token in guesses if token)))

result = areagame.play(game)
for event in game.events:
    if event.kind == "counterattack":
        print(f"Round {event.turn}  {event}")
print(result.reason)
