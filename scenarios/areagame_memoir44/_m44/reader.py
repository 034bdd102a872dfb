"""Reads the community's `.m44` scenario files into components, or says all that a file needs and we lack."""

import re
import warnings
from collections.abc import Iterator
from typing import Any

from areagame import AreagameError, Notice
from areagame_memoir44._components import DRAW
from areagame_memoir44._files import document, merged, named_rule
from areagame_memoir44._m44.fields import Gaps, unread
from areagame_memoir44._m44.layout import Layout
from areagame_memoir44._m44.options import Options
from areagame_memoir44._m44.terms import ARMIES, Terms
from areagame_memoir44._m44.values import Grid, as_list, as_number, as_table, as_word, parse, printable

MOST_CHARACTERS = 1_000_000
MOST_PROSE = 10_000
LAST_TURN = 200

PROSE = {"description": "Briefing", "victory": "Victory conditions", "rules": "Special rules"}
BACKGROUND = ("name", "subtitle", "historical", "bibliography", "sdate", "mod_date", "ownerid")
REPLACE = {"replace": True}


def read(text: str) -> dict[str, Any]:
    """The house-rule data that puts a file's battle in the raid's place."""
    if len(text) > MOST_CHARACTERS:
        raise AreagameError(f"it is longer than {MOST_CHARACTERS:,} characters, which is the limit for a scenario.")
    file = parse(text)
    board = as_table(file.get("board"), "board")
    terms = Terms(file)
    layout = Layout(board, terms)
    options = Options(layout)
    refuse_what_we_lack(layout)
    name, notes = read_prose(file, terms.gaps)
    battle = {
        "name": f"“{name}”",
        "special-rules": "none",
        "first": terms.first(),
        "empty-deck": terms.empty_deck(),
        "last-turn": LAST_TURN,
        "armies": REPLACE | terms.armies,
        "units": REPLACE | layout.units,
        "objectives": REPLACE | layout.objectives | terms.sudden_deaths(layout.grid),
        "labels": read_labels(board, layout.grid, terms.gaps),
        "notes": notes,
    }
    refuse_what_we_lack(layout)
    laid = {key: REPLACE | value if isinstance(value, dict) else value for key, value in layout.board.items()}
    for notice in notices(options, f"“{name}”", " ".join(note["text"] for note in notes)):
        warnings.warn(notice, Notice, stacklevel=2)
    own = {"source": "house", "board": laid, "battle": battle, "special": layout.special}
    return merged(*map(named_rule, options.named), options.changes, own)


def refuse_what_we_lack(layout: Layout) -> None:
    lacking = layout.gaps.lacking
    needs = "; ".join(f"{sort}: {', '.join(names)}" for sort, names in lacking.items())
    faults = [f"it needs what this program does not play. We lack {needs}."] if needs else []
    absent = [side for side in ARMIES if all(unit["side"] != side for unit in layout.units.values())]
    if absent and "units" not in lacking and "boards" not in lacking:
        faults.append(f"{'It also' if faults else 'it'} has no units for the {' or the '.join(absent)}.")
    if faults:
        raise AreagameError(" ".join(faults))


def read_labels(board: dict[str, Any], grid: Grid, gaps: Gaps) -> list[dict[str, Any]]:
    """They are only decoration, so one that lies off the hexes is left out."""
    labels = {}
    for item in as_list(board.get("labels") or [], "board.labels"):
        label = as_table(item, "a label")
        try:
            row, column = (as_number(label.get(key), key, 0, 99) for key in ("row", "col"))
            place = grid.hex(row, column, "a label")
        except AreagameError:
            gaps.pass_over("a label that lies off the hexes")
            continue
        for key in unread(label, ("row", "col", "text")):
            gaps.pass_over(f"{as_word(key, 'a label')} on a label")
        text = label.get("text")
        lines = [str(line) for line in (text if isinstance(text, list) else [text]) if isinstance(line, str | int)]
        labels[place] = {"at": place, "lines": [as_word(line, "a label") for line in lines[:4]]}
    return list(labels.values())


def read_prose(file: dict[str, Any], gaps: Gaps) -> tuple[str, list[dict[str, str]]]:
    """The name and the written rules, each in English if the file has it so."""
    languages = as_table(file.get("text") or {}, "text")
    versions = [as_table(languages[each] or {}, "text in a language") for each in sorted(languages, key="en".__ne__)]

    def written(key: str) -> str:
        texts = [each[key] for each in versions if each.get(key)]
        if not all(isinstance(each, str) for each in texts):
            raise AreagameError(f"text: {key} must be text.")
        if texts and len(texts[0]) > MOST_PROSE:
            raise AreagameError(f"text: {key} is longer than {MOST_PROSE:,} characters, which is the limit.")
        return printable(texts[0]).strip() if texts else ""

    name = " ".join(written("name").split())[:80] or "Untitled"
    notes = [{"heading": heading, "text": text} for key, heading in PROSE.items() if (text := written(key))]
    for version in versions:
        for key in unread(version, (*PROSE, *BACKGROUND)):
            gaps.pass_over(f"text.{as_word(key, 'text')}")
    return name, notes


def notices(options: Options, name: str, prose: str) -> Iterator[str]:
    layout, terms, gaps = options.layout, options.terms, options.gaps
    named, traits = options.named, {key for unit in layout.units.values() for key in unit["traits"]}
    if prose:
        switched = f" Its fields switch on: {', '.join(named)}." if named else ""
        yield (
            f"{name} is played from its pieces and settings.{switched} The briefing lists every special rule in "
            "force. Its written rules are not enforced, and may hold others."
        )
    in_force = {*named, *traits, *["italian-army"] * ("italian" in traits), *["night"] * ("nightfall" in named)}
    for id, rule in document("named-rules.toml").items():
        if id not in in_force and "words" in rule and re.search(rule["words"], prose, re.IGNORECASE):
            yield f'The prose of {name} speaks of a rule that its fields leave off. The variant "{id}" plays it.'
    medals = layout.objectives.values()
    if "permanent medal" in prose.lower() and medals and not any(each.get("permanent") for each in medals):
        yield f"The prose of {name} speaks of a permanent medal, but its objectives count only while they are held."
    if "air rules are in effect" in prose.lower():
        yield f"The prose of {name} calls for aircraft. It is played without them."
    if layout.board["arrows"]:
        yield f'No field says who leaves by the arrows of {name}. See the variants "allied-exits" and "axis-exits".'
    if terms.empty_deck() == DRAW:
        yield f"{name} names no winner for when its deck runs out, so that is a draw."
    if gaps.passed_over:
        yield f"These parts of {name} are not used: {', '.join(gaps.passed_over)}."
