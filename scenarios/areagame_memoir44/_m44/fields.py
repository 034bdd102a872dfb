"""Accounts for each field of a file that is not obeyed: it only describes, or it is named to the player."""

from collections.abc import Collection, Mapping
from typing import Any

from areagame_memoir44._m44.values import as_word, is_blank, is_off

REMARKS = ("author", "comment", "comments", "designer", "id", "note", "notes", "title", "url", "version")
"""Fields that can only describe, wherever they stand."""
SWITCHES = (
    *("any_hex", "last_to_occupy", "majority", "sole_control", "turn_start"),
    *("behavior", "behavior2", "equipment"),
    *("air_strikes_rules", "airdrop", "airdrop2", "armor_breakthrough_rules", "blitz_rules", "blowbridge_opt2"),
    *("british_commonwealth", "empty_section_medals", "gung_ho", "hill317", "infantry_exit_counts_2"),
    *("italy_high_command", "italy_royal_army", "must_have_unit_exit", "night_visibility_reverse_rule"),
    *("night_visibility_rules", "north_african_desert_rules", "partial_blitz_rules", "russian_commissar_rule"),
    *("smoke_screen", "supply_train_rules"),
)
"""Rules that we lack and the base game does without. Any other field may turn a base rule off by being false."""


def unread(table: Mapping[str, Any], known: Collection[str]) -> dict[str, Any]:
    """The other fields of a table that could bear on play."""
    return {
        key: value
        for key, value in table.items()
        if key not in known and key not in REMARKS and not is_blank(value) and not (key in SWITCHES and is_off(value))
    }


class Gaps:
    """What a file asks for and does not get."""

    def __init__(self) -> None:
        self.lacking: dict[str, dict[str, None]] = {}
        """By sort. Any of these refuses the file."""
        self.passed_over: dict[str, None] = {}
        """These cannot change play, so a notice names them."""

    def lack(self, sort: str, name: str) -> None:
        self.lacking.setdefault(sort, {})[name] = None

    def pass_over(self, name: str) -> None:
        self.passed_over[name] = None

    def only(self, piece: Mapping[str, Any], known: Collection[str], of: str) -> None:
        """Any other setting of a piece may change the rules."""
        for key, value in unread(piece, known).items():
            setting = as_word(value if key == "behavior" and isinstance(value, str) else key, of)
            self.lack("settings", f"{setting} on {of}")

    def only_fields(self, table: Mapping[str, Any], known: Collection[str], path: str) -> None:
        for key in unread(table, known):
            self.lack("fields", f"{path}.{as_word(key, path)}".lstrip("."))
