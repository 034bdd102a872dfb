"""`areagame draw`."""

from typing import Annotated

import typer

from areagame._cli.shared import Plugins, Rules, ScenarioOrSave, Seed, Variants, open_game


def draw(
    source: ScenarioOrSave,
    file: Annotated[str, typer.Argument(metavar="FILE.svg")],
    seed: Seed = None,
    variants: Variants = None,
    rules: Rules = None,
    plugins: Plugins = None,
) -> None:
    """Write the position as a picture."""
    from areagame._content.files import write_text

    write_text(file, open_game(source, seed, variants, rules, plugins)._repr_svg_())
