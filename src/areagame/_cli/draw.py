"""`areagame draw`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from areagame._cli.shared import UNCHANGED, Changes, Force, ScenarioOrSave, Seed, argument, option
from areagame._model.errors import AreagameError, blamed_on, resolve

_PNG_ZOOM = 2


def draw(
    source: ScenarioOrSave,
    file: Annotated[str, argument("FILE", "Its name ends in .svg or .png.")],
    side: Annotated[str | None, option("--side SIDE", "Show this side's secrets too.")] = None,
    doctrine: Annotated[str | None, option("--doctrine ID", "Draw this doctrine or opponent, as a player aid.")] = None,
    seed: Seed = None,
    changes: Changes = UNCHANGED,
    force: Force = False,
) -> None:
    """Write the position, or a doctrine, as a picture."""
    write = picture_writer(file, force)
    if doctrine is not None:
        from areagame._draw.aid import player_aid

        built = changes.rule_set(source)
        outlines = built.outlines()
        picture = player_aid(outlines[resolve(doctrine, outlines, f"{built.id} has no doctrine")])
    else:
        game = changes.game(source, seed)
        with blamed_on(game.scenario, "to show the position"):
            picture = game._repr_svg_() if side is None else game.view(side)._repr_svg_()
    write(picture)


def picture_writer(file: str, force: bool) -> Callable[[str], None]:
    """Refuses a file now, or gives what will write an SVG document to it."""
    from areagame._content.outputs import Output

    suffix = Path(file).suffix.casefold()
    if suffix not in (".svg", ".png"):
        raise AreagameError(f"{file}: the name of a picture ends in .svg or .png.")
    output = Output(file, "picture", force)
    return lambda picture: output.write(picture if suffix == ".svg" else _png(picture))


def _png(picture: str) -> bytes:
    try:
        from resvg_py import svg_to_bytes
    except ImportError:
        raise AreagameError(
            'A PNG needs the extra "png": pip install ".[png]" in the checkout. An SVG needs none.'
        ) from None
    return bytes(svg_to_bytes(svg_string=picture, zoom=_PNG_ZOOM))
