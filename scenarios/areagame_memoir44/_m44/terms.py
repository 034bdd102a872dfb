"""The terms of a file's battle: its players, its deck and how it is won."""

from collections.abc import Mapping
from typing import Any

from areagame import AreagameError
from areagame_memoir44._components import DRAW, MOST_CARDS, MOST_MEDALS, RESHUFFLE
from areagame_memoir44._m44.fields import Gaps, unread
from areagame_memoir44._m44.values import (
    as_hexes,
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
BADGES = ("badge1", "badge2", "badge3", "badge4")
PLAYERS = {"player1": "top", "player2": "bottom"}

SECTIONS = ("meta_data", "game_info", "board", "text", "packs", "equipment_packs")
OPTIONS = ("deck_reshuffling", "deck_name")
OBEYED = (
    *("starting", "victory", "victory_conditions"),
    *(f"{key}_{player}" for key in ("side", "cards", "victory") for player in PLAYERS),
)
HISTORY = ("front", "type", "date_begin", "date_end", "operation", "operationid", "country_player1", "country_player2")
EXPERT = ("expert", "expert_mode")
DECKS = {"AIR_POWER_AS_ARTILLERY_BOMBARD_DECK": {"air-power": {"copies": 0}, "artillery-bombard": {"copies": 2}}}
EMPTY_DECK_WINNERS = {"19": "axis"}
"""No field says who wins when the deck runs out, so it goes by the published scenario's number: 19 is Vassieux."""


class Terms:
    def __init__(self, document: dict[str, Any], gaps: Gaps) -> None:
        self.document, self.gaps = document, gaps
        self.info = as_table(document.get("game_info"), "game_info")
        self.options: dict[str, Any] = {}
        self.cards: Mapping[str, Any] = {}
        self.sudden_deaths: dict[str, dict[str, Any]] = {}

    def read(self) -> None:
        document, info, gaps = self.document, self.info, self.gaps
        remarks = [key for key, value in unread(document, (*SECTIONS, *OPTIONS)).items() if isinstance(value, str)]
        for key in remarks:
            gaps.pass_over(as_word(key, "a key"))
        for key in EXPERT:
            if not is_blank(info.get(key)) and not is_off(info[key]):
                gaps.pass_over(f"game_info.{key}")
        self.read_options(document, (*SECTIONS, *remarks), "")
        self.read_options(info, (*OBEYED, *HISTORY, *EXPERT), "game_info")
        if "deck_name" in self.options:
            name = as_word(self.options["deck_name"], "deck_name").upper()
            self.cards = DECKS.get(name, {})
            if not self.cards:
                gaps.lack("options", f"deck_name {name}")
        if (starting := as_word(info.get("starting"), "game_info.starting")).lower() not in PLAYERS:
            gaps.lack("options", f"the start {starting}")
        self.read_victory()
        self.read_equipment()

    def read_options(self, table: dict[str, Any], known: tuple[str, ...], path: str) -> None:
        """Options are typed in by hand, and stand in an `options` table or beside it."""
        listed = as_table(table.get("options") or {}, f"{path}.options".lstrip("."))
        self.gaps.only_fields(table, (*known, *OPTIONS, "options"), path)
        for key in unread(listed, OPTIONS):
            self.gaps.lack("options", as_word(key, "an option"))
        for key, value in (*table.items(), *listed.items()):
            if key in OPTIONS and not is_blank(value) and self.options.setdefault(key, value) != value:
                raise AreagameError(f"{key} is given twice, with different values.")

    def read_victory(self) -> None:
        victory = as_table(self.info.get("victory") or {}, "game_info.victory")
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
                        self.read_sudden_death(as_table(details, f"{path}.{name}"), f"{path}.{name}")
                    else:
                        self.gaps.lack("victory conditions", f"{as_word(name, path)} in {path}")

    def read_sudden_death(self, condition: dict[str, Any], path: str) -> None:
        self.gaps.only_fields(condition, ("side", "number", "group"), path)
        if "boards" in self.gaps.lacking:
            return
        if not (hexes := as_hexes(condition.get("group"), f"{path}.group")):
            raise AreagameError(f"{path}.group names no hex.")
        self.sudden_deaths[f"sudden-death-{len(self.sudden_deaths) + 1}"] = {
            "side": as_side(condition.get("side"), f"{path}.side"),
            "hexes": hexes,
            "needs": as_number(condition.get("number"), f"{path}.number", 1, len(hexes)),
            "medals": 0,
            "sudden-death": True,
        }

    def read_equipment(self) -> None:
        """A pack pictures what a side plays with. Its special forces are on the board; all else is a further rule."""
        path, sides = "equipment_packs", ("allies_pack", "axis_pack")
        packs = as_table(self.document.get(path) or {}, path)
        self.gaps.only_fields(packs, (*sides, "base_cost"), path)
        for entry in (each for side in sides for each in as_list(packs.get(side) or [], f"{path}.{side}")):
            item = as_table(entry, f"an entry of {path}")
            self.gaps.only_fields(item, ("image", "caption", "cost", "compulsory"), path)
            if is_off(item.get("compulsory")):
                self.gaps.lack(path, "an item that is not compulsory")
            for value in unread(as_table(item.get("image") or {}, f"{path}: image"), ("weapon",)).values():
                if (name := as_word(value, f"{path}: image")).lower() not in BADGES:
                    self.gaps.lack(path, name)

    def empty_deck(self) -> str:
        if as_switch(self.options.get("deck_reshuffling", True), "deck_reshuffling"):
            return RESHUFFLE
        about = as_table(self.document.get("meta_data") or {}, "meta_data")
        return EMPTY_DECK_WINNERS.get(str(about.get("scenario_id")).strip(), DRAW)

    def armies(self) -> dict[str, dict[str, Any]]:
        info, armies = self.info, {}
        for player, edge in PLAYERS.items():
            side = as_side(info.get(f"side_{player}"), f"game_info.side_{player}")
            cards = as_number(info.get(f"cards_{player}"), f"game_info.cards_{player}", 1, MOST_CARDS)
            medals = as_number(info.get(f"victory_{player}"), f"game_info.victory_{player}", 1, MOST_MEDALS)
            armies[side] = ARMIES[side] | {"edge": edge, "cards": cards, "medals": medals}
        if len(armies) < 2:
            raise AreagameError("game_info: both players are on the same side.")
        return {side: armies[side] for side in ARMIES}

    def first(self) -> str:
        return as_side(self.info[f"side_{as_word(self.info['starting'], 'game_info.starting').lower()}"], "game_info")
