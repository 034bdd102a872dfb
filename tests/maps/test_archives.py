"""A module's files, and what an import writes."""

import zipfile
from pathlib import Path

import pytest

from areagame._maps.vassal import archive
from tests.cli.running import run
from tests.maps.modules import FIELDS, box, build_file, imported, neighbours, picture, vmod, window, zoned

MAIN = window(zoned(*FIELDS), image="map.png")
MAP = {"images/map.png": picture()}


def refusal(module, *options):
    ran = run("map", "import", module, "out", *options)
    assert (ran.status, Path("out").exists()) == (2, False)
    assert ran.err.startswith(f"{module}: ")
    return ran.err


@pytest.mark.parametrize("folder", ["", "Trial/"])
@pytest.mark.parametrize("build", ["buildFile.xml", "buildFile"])
def test_a_module_is_read_packed_or_not(build, folder):
    module = vmod(MAIN, build=folder + build, files={f"{folder}images/map.png": picture(), "Evil.class": "code"})
    with zipfile.ZipFile(module) as packed:
        packed.extractall("loose")

    for source in (module, Path("loose", folder, build), Path("loose", folder)):
        imported(source)
        assert Path("out/images/map.png").read_bytes() == picture()
        assert sum(file.is_file() for file in Path("out").rglob("*")) == 3
        Path("out/images/map.png").unlink()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_build_file_is_read_whatever_wrote_it(encoding):
    Path("buildFile").write_bytes(build_file(window(zoned(box("Liège", 0, 0, 9, 9)))).encode(encoding))

    imported("buildFile")

    assert list(neighbours()) == ["Liège"]


def test_several_boards_are_listed_and_one_is_chosen_by_name():
    module = vmod(MAIN, window(zoned(box("Yard", 0, 0, 9, 9)), name="Battle Board"))

    assert '"Main": 3 zones\n  "Battle Board": 1 zone' in refusal(module)
    assert 'Did you mean "Battle Board"?' in refusal(module, "--board", "Batle")
    imported(module, "--board", "battle board")
    assert list(neighbours()) == ["Yard"]


@pytest.mark.parametrize("name", ["../up.png", "images/../../up.png", "/top.png", "C:\\top.png", "images\\..\\..\\up"])
def test_an_archive_that_escapes_its_folder_is_refused_by_name(name):
    assert f'"{name}" leads outside' in refusal(vmod(MAIN, files={name: "x"}))


@pytest.mark.parametrize(
    ("limit", "most", "cause"),
    [
        ("MOST_BYTES", 50_000, '"images/map.png" it unpacks to'),
        ("MOST_FILES", 1, "it holds more than 1 files"),
        ("MOST_BUILD_BYTES", 100, "the build file is more"),
        ("MOST_COMPONENTS", 3, "3 components"),
        ("MOST_IMAGE_BYTES", 50_000, 'the image "map.png" is more'),
    ],
)
def test_each_limit_is_held(limit, most, cause, monkeypatch):
    monkeypatch.setattr(archive, limit, most)

    assert cause in refusal(vmod(MAIN, files={"images/map.png": bytes(100_000)}))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "DOCTYPE"),
        (b"PK\x03\x04 cut short", "damaged or cut short"),
        (b"", "no VASSAL module"),
        (b"<html/>", "no VASSAL module"),
        (build_file(window(zoned(box("Bad", "nan", 0, 9, 9)))).encode(), 'Zone "Bad": its path has "nan"'),
    ],
)
def test_what_is_no_module_is_refused_with_the_cause(content, cause):
    Path("thing.vmod").write_bytes(content)

    assert cause in refusal("thing.vmod")


def test_a_link_out_of_an_unpacked_module_is_not_followed():
    Path("loose/images").mkdir(parents=True)
    Path("loose/buildFile.xml").write_text(build_file(MAIN))
    Path("private.png").write_bytes(picture())
    Path("loose/images/map.png").symlink_to(Path("private.png").resolve())

    assert "1 image missing" in imported("loose").words


@pytest.mark.parametrize("name", ["board.toml", "counters.toml", "images/map.png"])
def test_an_edited_file_stops_the_whole_import_unless_it_is_forced(name):
    imported(vmod(MAIN, files=MAP))
    Path("out", name).write_bytes(b"# mine\n" + Path("out", name).read_bytes())
    before = {file: file.read_bytes() for file in Path("out").rglob("*.*")}
    module = vmod(window(zoned(*FIELDS[:2]), image="map.png"), files=MAP)

    ran = run("map", "import", module, "out")

    assert (ran.status, "--force" in ran.err) == (2, True)
    assert {file: file.read_bytes() for file in before} == before
    imported(module, "--force")
    assert list(neighbours()) == ["West", "Middle"]
