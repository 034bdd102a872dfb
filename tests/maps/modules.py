"""Small VASSAL modules, written as the program would write them."""

import io
import json
import tomllib
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from PIL import Image

from tests.cli.running import run


def part(kind, *inside, **settings):
    tag = f"VASSAL.build.module.{kind}"
    spelt = {key: str(value).lower() if isinstance(value, bool) else str(value) for key, value in settings.items()}
    return f"<{tag} {' '.join(f'{key}={quoteattr(value)}' for key, value in spelt.items())}>{''.join(inside)}</{tag}>"


def zone(name, corners, *inside, **settings):
    return part("Zone", *inside, name=name, path=";".join(f"{x},{y}" for x, y in corners), **settings)


def box(name, left, top, right, bottom, *inside, **settings):
    return zone(name, [(left, top), (right, top), (right, bottom), (left, bottom)], *inside, **settings)


def regions(**points):
    return part("RegionGrid", *(part("Region", name=name, originx=x, originy=y) for name, (x, y) in points.items()))


def zoned(*inside):
    return part("ZonedGrid", *inside)


def window(grid, *stacks, name="Main", **settings):
    return part("Map", part("BoardPicker", part("Board", grid, name=name, **settings)), *stacks, mapName="Map")


def joined(mark, *tokens):
    """As `SequenceEncoder` appends."""
    escaped = [token.replace(mark, f"\\{mark}") for token in tokens]
    return mark.join(f"'{each}'" if each.endswith("\\") else each for each in escaped)


def definition(name="", image="", *traits):
    """Each trait is its type and its state, from the innermost out."""
    kind, state = "piece;" + joined(";", "", "", image, name), "null;0;0;"
    for outer, its_state in traits:
        kind, state = joined("\t", outer, kind), joined("\t", its_state, state)
    return escape("+/" + joined("/", "null", kind, state))


def piece(name, image="", *traits):
    return part("PieceSlot", definition(name, image, *traits), entryName=name)


def prototype(name, *traits):
    return part("PrototypeDefinition", definition("", "", *traits), name=name)


def layer(*images, command="Flip", level=1):
    return f"emb2;;2;;{command};2;F;;2;;;;1;false;0;0;{','.join(images)};,;true;;;;false;;1", str(level)


def stack(*pieces, **settings):
    return part("SetupStack", *pieces, **settings)


def build_file(*inside):
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{part("GameModule", *inside, name="Trial")}'


def picture(size=(20, 20), kind="PNG", colour="tan"):
    Image.new("RGB", size, colour).save(packed := io.BytesIO(), kind)
    return packed.getvalue()


def vmod(*inside, files=None, build="buildFile.xml"):
    with zipfile.ZipFile("trial.vmod", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(build, build_file(*inside))
        for name, content in (files or {}).items():
            archive.writestr(name, content)
    return "trial.vmod"


def imported(module, *options):
    ran = run("map", "import", module, "out", *options)
    assert ran.status == 0, ran.err
    return ran


def written(name):
    return tomllib.loads(Path("out", f"{name}.toml").read_text("utf-8"))


def checked(file="out/board.toml"):
    return json.loads(run("map", "check", file, "--json").out)


def neighbours():
    """By name."""
    places = checked()["places"]
    return {each["name"]: {places[other]["name"] for other in each["neighbours"]} for each in places.values()}


FIELDS = (box("West", 0, 0, 100, 100), box("Middle", 108, 0, 200, 100), box("East", 195, 0, 300, 100))
