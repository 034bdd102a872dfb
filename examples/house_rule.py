"""A house rule: change a number, a table, a counter and the map of Raid on St. Nazaire, with no code."""

from pathlib import Path

import areagame

house = Path("house.toml")
house.write_text(
    """\
[parameters]
points-to-win = 60

[commandos.chant]
strength = 6

[board.lines]
111-113 = "double"
112-113 = "remove"

[tables.hit-effect.rows]
"1-2" = "destroyed"
"3-4" = "out-of-action"
"5-6" = "disrupted"
""",
    encoding="utf-8",
)

game = areagame.new_game("st-nazaire", seed=1, rules=[house])
print("Lines from 113 go to", ", ".join(game.board.adjacent("113")))

# A mistake is refused on loading, with the nearest valid name. A mapping serves as well as a file.
try:
    areagame.new_game("st-nazaire", rules=[{"commandos": {"chant": {"strenght": 6}}}])
except areagame.AreagameError as refusal:
    print(refusal)

# A save carries its components, so it opens without the file.
game.save("raid.toml")
house.unlink()
game = areagame.load("raid.toml")
print(areagame.play(game).reason)
