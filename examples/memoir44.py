"""Memoir '44: a turn of the raid by hand, a two-game match, and a scenario from a .m44 file."""

from pathlib import Path

import areagame
from areagame_memoir44 import play_match

game = areagame.new_game("memoir44", seed=3)
while game.decision and game.decision.kind == "arrange":
    game.choose("pass")

# Each option says what the card could do now. The British view holds no German card.
assert game.decision is not None
for option in game.decision.options:
    print(option)
print("German hand, as the British see it:", game.view("british").snapshot()["parts"]["cards"]["hands"]["german"])

areagame.advance(game, players={"british": "standard"})
areagame.advance(game, players={"german": "standard"})
for event in game.view("british").events:
    if event.turn == 1:
        print(event)
print(areagame.play(game).reason)

match = play_match("standard", "random", seed=1)
print(f"As the British the players score {match.scores[0]:g} and {match.scores[1]:g}: the {match.winner} wins.")

# A .m44 file takes the raid's place. Its sides are the allies and the axis, and its scores are medals.
battle = areagame.new_game("memoir44", seed=1, rules=[Path(__file__).with_name("three-bridges.m44")])
print(areagame.play(battle, players={"axis": "random"}).scores)
