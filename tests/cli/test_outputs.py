"""The one rule for every file that a command writes."""

import csv
import io
import tomllib
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from areagame import AreagameError
from areagame._content.outputs import Output, write_file
from tests.cli.running import RIDGE, run


def png():
    Image.new("RGB", (2, 3)).save(made := io.BytesIO(), "PNG")
    return made.getvalue()


SAMPLES = [
    ("picture", "<svg></svg>"),
    ("picture", png()),
    ("CSV", 'seed,reason\r\n1,"two\nlines"\r\n2,won\r\n'),
    ("HTML report", "<html></html>\n"),
    ("components file", "a = 1\n"),
    ("crash save", "a = 1\n"),
]
each_kind = pytest.mark.parametrize(("kind", "content"), SAMPLES, ids=range(len(SAMPLES)))


@each_kind
def test_our_own_output_is_replaced_until_it_is_edited(tmp_path, kind, content):
    file = tmp_path / "out"
    Output(file, kind).write(content)
    output = Output(file, kind)
    output.write(content)
    ours = file.read_bytes()

    for edited in (ours + b"\n", ours[:9] + b"!" + ours[10:], b""):
        file.write_bytes(edited)
        with pytest.raises(AreagameError, match=r"out exists already.*--force"):
            Output(file, kind)
        with pytest.raises(AreagameError, match="out exists already"):
            output.write(content)
        assert file.read_bytes() == edited
    Output(file, kind, force=True).write(content)
    assert file.read_bytes() == ours


def test_an_output_of_another_kind_or_a_read_only_one_is_kept(tmp_path):
    Output(file := tmp_path / "out", "crash save").write("a = 1\n")
    with pytest.raises(AreagameError, match="no components file"):
        Output(file, "components file")
    file.chmod(0o444)
    with pytest.raises(AreagameError, match="out is read-only"):
        Output(file, "crash save")


def test_a_sealed_file_is_still_of_its_format(tmp_path):
    svg, picture, table, _, toml, _ = files = [tmp_path / str(number) for number in range(len(SAMPLES))]
    for file, (kind, content) in zip(files, SAMPLES, strict=True):
        Output(file, kind).write(content)

    assert ElementTree.parse(svg).getroot().tag == "svg"
    with Image.open(picture) as image:
        image.verify()
    with table.open(newline="") as lines:
        assert [(row["seed"], row["reason"]) for row in csv.DictReader(lines)] == [("1", "two\nlines"), ("2", "won")]
    assert tomllib.loads(toml.read_text()) == {"a": 1}


def test_a_rename_is_tried_again_while_a_scanner_holds_the_file(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(13, "Access is denied")] * 2, Path.replace

    def held(draft, target):
        if refusals:
            raise refusals.pop()
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", held)
    write_file(tmp_path / "out", "whole")

    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("out", "whole")]


@pytest.mark.parametrize(
    ("command", "file"),
    [
        (["draw", RIDGE, "notes.svg"], "notes.svg"),
        (["draw", RIDGE, "notes.png"], "notes.png"),
        (["export", RIDGE, "box"], "box/tables.toml"),
    ],
)
def test_a_command_replaces_an_edited_file_only_by_force(tmp_path, monkeypatch, command, file):
    monkeypatch.chdir(tmp_path)
    assert run(*command).status == run(*command).status == 0
    ours = Path(file).read_bytes()
    Path(file).write_bytes(b" " + ours)

    ran = run(*command)

    assert (ran.status, Path(file).name in ran.err, Path(file).read_bytes()) == (2, True, b" " + ours)
    assert (run(*command, "--force").status, Path(file).read_bytes()) == (0, ours)


def test_new_writes_into_a_folder_that_exists_only_by_force(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("siege").mkdir()
    (readme := Path("siege/README.md")).write_text("mine")

    assert (run("new", "siege").status, readme.read_text()) == (2, "mine")
    assert (run("new", "siege", "--force").status, "Siege" in readme.read_text()) == (0, True)


def test_an_export_replaces_the_whole_of_an_earlier_one_and_nothing_else(tmp_path):
    run("export", RIDGE, tmp_path / "fresh")
    run("export", "st-nazaire", used := tmp_path / "used")
    (used / "mine.toml").touch()

    run("export", RIDGE, used)

    assert {file.name for file in used.iterdir()} == {"mine.toml", *(file.name for file in tmp_path.glob("fresh/*"))}
