"""Raid on St. Nazaire from Python: answer, undo, save, and let a bot finish."""

import areagame

game = areagame.new_game("st-nazaire", seed=1)
bot = areagame.player("historical")

# A game is always at a decision, or over. Leave all to the bot until the boats may shoot back.
while game.decision is not None and game.decision.rule != "7.2":
    game.choose(bot(game.view("british")))

assert game.decision is not None
print(game.view("british").heading)
print(game.decision.prompt)
for option in game.decision.options:
    print(f"  {option.id}: {option}")

# Every event cites its rule and shows its dice. After an undo the same dice come again.
for _ in range(2):
    seen = len(game.events)
    game.choose(game.decision.options[0])
    print(game.events[seen])
    game.undo()

try:
    game.choose("gun-999")
except areagame.IllegalChoice as refusal:
    print(refusal)

# `areagame play raid.toml` would resume this in the terminal.
game.save("raid.toml")
result = areagame.play(areagame.load("raid.toml"), players={"british": "standard"})
for line in result.lines:
    print(f"{line.points:4g}  {line.label}")
print(result.reason)
