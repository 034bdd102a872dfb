from pathlib import Path

import pytest
from PIL import Image

from tests.maps.modules import (
    FIELDS,
    imported,
    layer,
    part,
    picture,
    piece,
    prototype,
    regions,
    stack,
    vmod,
    window,
    written,
    zoned,
)

IMAGES = {f"images/{name}.png": picture() for name in ("full", "half", "mask", "shadow")}
USES = "prototype;Foot/Horse", ""


def counters_of(*pieces, beside=(), files=IMAGES):
    imported(vmod(window(zoned(*FIELDS)), part("PieceWindow", *pieces), *beside, files=files))
    return written("counters")


@pytest.mark.parametrize("name", ["1/7; Guards", "Ends in \\", "A & <B>"])
def test_a_name_comes_through_every_level_of_escaping(name):
    traits = [("label;a/b\t;c", "x"), ("delete;Delete;D", ""), ("immob;", "")]

    (counter,) = counters_of(piece(name, "", *traits))["counters"].values()

    assert counter["name"] == name


@pytest.mark.parametrize(
    ("image", "traits", "faces"),
    [
        ("full.png", [], ["full"]),
        ("", [layer("full.png", "half.png")], ["full", "half"]),
        ("", [layer("full.png", "half.png", level=2)], ["half", "full"]),
        ("full.png", [layer("half.png", level=-1)], ["full", "half"]),
        ("full.png", [layer("half.png", command="Disrupt", level=-1)], ["full"]),
        ("", [("emb;;;F;Flip;;;0;0;full.png,Full;half.png", "1;")], ["full", "half"]),
        ("full.png", [("obs;70,130;mask.png;Mask;B", "null")], ["full", "mask"]),
        ("", [USES, layer("full.png", "half.png")], ["full", "half"]),
    ],
)
def test_a_counter_has_the_face_that_shows_and_the_one_that_a_flip_shows(image, traits, faces):
    shadow = part("PrototypesContainer", prototype("Foot/Horse", layer("shadow.png", command="")))

    found = counters_of(piece("Guards", image, *traits), beside=[shadow])["board"]["counter-images"]["guards"]

    assert list(found.values()) == [f"images/{name}.png" for name in faces]
    assert {file.stem for file in Path("out/images").iterdir()} == set(faces)


def test_prototypes_lend_their_traits_even_in_a_circle():
    inner = prototype("Inner", USES, ("mark;Arm,Side", "Foot,Swede"), layer("full.png"))
    beside = [part("PrototypesContainer", prototype("Foot/Horse", ("prototype;Inner", "")), inner)]

    found = counters_of(piece("Guards", "", USES), beside=beside)

    assert found["counters"]["guards"]["side"] == "Swede"
    assert found["board"]["counter-images"]["guards"] == {"front": "images/full.png"}


def test_the_palettes_tabs_tell_the_sides():
    tabs = [
        part("ListWidget", piece(f"Unit {at}"), entryName=tab) for at, tab in enumerate(["Swede", "Dane", "Markers"])
    ]

    found = counters_of(*tabs, beside=[part("PlayerRoster", "<entry>Swedes</entry><entry>Solitaire</entry>")])

    assert [each.get("side") for each in found["counters"].values()] == ["Swedes", "Dane", None]


def test_an_image_named_without_its_extension_is_a_gif_and_becomes_a_png():
    found = counters_of(piece("Guards", "Old"), files={"images/Old.gif": picture((31, 17), "GIF")})

    with Image.open(Path("out", found["board"]["counter-images"]["guards"]["front"])) as image:
        assert (image.format, image.size) == ("PNG", (31, 17))


def test_a_missing_or_unreadable_image_is_told_and_no_error():
    pieces = part("PieceWindow", piece("A", "gone.png"), piece("B", "art.svg"), piece("C", "../buildFile.xml"))

    ran = imported(vmod(window(zoned(*FIELDS), image="map.png"), pieces, files={"images/art.svg": "<svg/>"}))

    assert "3 images missing" in ran.words
    assert "too large to show: art.svg" in ran.words
    assert {file.name for file in Path("out").iterdir()} == {"board.toml", "counters.toml"}


def test_stacks_start_by_pixel_or_by_name_on_their_own_board():
    stacks = [
        stack(piece("Foot"), piece("Foot"), x=150, y=50, owningBoard="Main"),
        stack(piece("Horse"), x=10, y=10, useGridLocation=True, location="East"),
        stack(piece("Ship"), x=505, y=495),
        stack(piece("Lost"), x=900, y=900),
        stack(piece("Other"), x=150, y=50, owningBoard="Another"),
    ]

    imported(vmod(window(zoned(*FIELDS, regions(Port=(500, 500))), *stacks), part("PieceWindow", piece("Foot"))))

    places = {id: each.get("place") for id, each in written("counters")["counters"].items()}
    assert places == {
        "foot": "middle",
        "foot_2": "middle",
        "horse": "east",
        "ship": "port",
        "lost": None,
        "other": None,
    }
