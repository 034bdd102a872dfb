"""The terms of a file's battle: its players, its deck and how it is won."""

import re
from typing import Any

from areagame import AreagameError
from areagame_memoir44._components import DRAW, MOST_CARDS, MOST_MEDALS, RESHUFFLE
from areagame_memoir44._m44.fields import WORDS, Gaps, unread
from areagame_memoir44._m44.values import (
    Grid,
    as_key,
    as_list,
    as_number,
    as_side,
    as_switch,
    as_table,
    as_word,
    is_blank,
    is_off,
)

ARMIES = {"allies": {"adjective": "Allied", "air-dice": 2}, "axis": {"adjective": "Axis", "air-dice": 1}}
PLAYERS = {"player1": "top", "player2": "bottom"}

SECTIONS = ("meta_data", "game_info", "board", "text", "packs", "equipment_packs")
OPTIONS = (
    *(*WORDS["switches"], *WORDS["by-side"], "deck_reshuffling", "deck_name", "mine_deck_name", "hill317"),
    *("airdrop", "airdrop2", "armor_breakthrough_rules", "blowbridge_opt2", "empty_section_medals", "smoke_screen"),
    *("infantry_exit_counts_2", "must_have_unit_exit", "night_visibility_team_turn", "russian_commissar_rule"),
    "supply_train_rules",
)
OBEYED = (
    *("starting", "victory", "victory_conditions"),
    *(f"{key}_{player}" for key in ("side", "cards", "victory") for player in PLAYERS),
)
HISTORY = ("front", "type", "date_begin", "date_end", "operation", "operationid", "country_player1", "country_player2")
EXPERT = ("expert", "expert_mode")
EMPTY_DECK_WINNERS = {"19": "axis"}
"""No field says who wins when the deck runs out, so it goes by the published scenario's number: 19 is Vassieux."""
LAST_EARLY_YEAR = 1942


class Terms:
    def __init__(self, document: dict[str, Any]) -> None:
        self.document, self.gaps = document, Gaps()
        self.info = info = as_table(document.get("game_info"), "game_info")
        self.options: dict[str, Any] = {}
        remarks = [key for key, value in unread(document, (*SECTIONS, *OPTIONS)).items() if isinstance(value, str)]
        for key in remarks:
            self.gaps.pass_over(as_word(key, "a key"))
        for key in EXPERT:
            if not is_blank(info.get(key)) and not is_off(info[key]):
                self.gaps.pass_over(f"game_info.{key}")
        self.read_options(document, (*SECTIONS, *remarks), "")
        self.read_options(info, (*OBEYED, *HISTORY, *EXPERT), "game_info")
        if (starting := as_word(info.get("starting"), "game_info.starting")).lower() not in PLAYERS:
            self.gaps.lack("options", f"the start {starting}")
        self.conditions = self.read_victory()
        self.top, self.bottom = (as_side(info.get(f"side_{each}"), f"game_info.side_{each}") for each in PLAYERS)
        if self.top == self.bottom:
            raise AreagameError("game_info: both players are on the same side.")
        self.players = {side: "player1" if side == self.top else "player2" for side in ARMIES}
        self.armies = {side: self.army(side, player) for side, player in self.players.items()}
        year = re.search(r"[0-9]{4}", str(info.get("date_begin")))
        self.is_early = year is not None and int(year[0]) <= LAST_EARLY_YEAR

    def read_options(self, table: dict[str, Any], known: tuple[str, ...], path: str) -> None:
        """Options are typed in by hand, and stand in an `options` table or beside it."""
        listed = as_table(table.get("options") or {}, f"{path}.options".lstrip("."))
        self.gaps.only_fields(table, (*known, *OPTIONS, "options"), path)
        for key in unread(listed, OPTIONS):
            self.gaps.lack("options", as_word(key, "an option"))
        for key, value in (*table.items(), *listed.items()):
            if key in OPTIONS and not is_blank(value) and self.options.setdefault(key, value) != value:
                raise AreagameError(f"{key} is given twice, with different values.")

    def read_victory(self) -> list[tuple[str, dict[str, Any]]]:
        victory, found = as_table(self.info.get("victory") or {}, "game_info.victory"), []
        self.gaps.only_fields(victory, ("condition",), "game_info.victory")
        for path, conditions in (
            ("game_info.victory.condition", victory.get("condition")),
            ("game_info.victory_conditions", self.info.get("victory_conditions")),
        ):
            for condition in as_list(conditions or [], path):
                for name, details in as_table(condition, f"an entry of {path}").items():
                    if name == "standard":
                        self.gaps.only_fields(as_table(details or {}, f"{path}.{name}"), (), f"{path}.{name}")
                    elif name == "group_sudden_death":
                        found.append((f"{path}.{name}", as_table(details, f"{path}.{name}")))
                        self.gaps.only_fields(details, ("side", "number", "group"), f"{path}.{name}")
                    else:
                        self.gaps.lack("victory conditions", f"{as_word(name, path)} in {path}")
        return found

    def sudden_deaths(self, grid: Grid) -> dict[str, dict[str, Any]]:
        found = {}
        for number, (path, condition) in enumerate(self.conditions, 1):
            if not (hexes := grid.group(condition.get("group"), f"{path}.group")):
                raise AreagameError(f"{path}.group names no hex.")
            found[f"sudden-death-{number}"] = {
                "side": as_side(condition.get("side"), f"{path}.side"),
                "hexes": hexes,
                "needs": as_number(condition.get("number"), f"{path}.number", 1, len(hexes)),
                "medals": 0,
                "sudden-death": True,
            }
        return found

    def empty_deck(self) -> str:
        if as_switch(self.options.get("deck_reshuffling", True), "deck_reshuffling"):
            return RESHUFFLE
        about = as_table(self.document.get("meta_data") or {}, "meta_data")
        return EMPTY_DECK_WINNERS.get(str(about.get("scenario_id")).strip(), DRAW)

    def army(self, side: str, player: str) -> dict[str, Any]:
        cards = as_number(self.info.get(f"cards_{player}"), f"game_info.cards_{player}", 1, MOST_CARDS)
        medals = as_number(self.info.get(f"victory_{player}"), f"game_info.victory_{player}", 1, MOST_MEDALS)
        return ARMIES[side] | {"edge": PLAYERS[player], "cards": cards, "medals": medals}

    def country(self, side: str) -> str:
        return str(self.info.get(f"country_{self.players[side]}")).strip().lower()

    def first(self) -> str:
        return self.top if as_key(self.info["starting"], "game_info.starting") == "player1" else self.bottom
