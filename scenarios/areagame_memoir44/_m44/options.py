"""The special rules that a file's fields switch on."""

import re
from typing import Any

from areagame_memoir44._components import MOST_MEDALS
from areagame_memoir44._m44.fields import WORDS, unread
from areagame_memoir44._m44.layout import Layout
from areagame_memoir44._m44.terms import ARMIES
from areagame_memoir44._m44.units import read_unit
from areagame_memoir44._m44.values import (
    HEX_NAME,
    as_key,
    as_list,
    as_number,
    as_side,
    as_switch,
    as_table,
    as_word,
    is_off,
    misfit,
)

SECTIONS = (("left", 0, 7), ("centre", 7, 17), ("right", 17, 24))
SMOKE_HEXES = 3
MOST_UNITS = 30
DROP = ("range", "nbr_units", "nbr_drops", "center", "behavior", "option", "option2", "unit")
WAITS = "cannot_be_activated_till_turn"


class Options:
    def __init__(self, layout: Layout) -> None:
        self.layout, self.terms, self.gaps, self.special = layout, layout.terms, layout.gaps, layout.special
        self.given = {key: value for key, value in self.terms.options.items() if not is_off(value)}
        self.named: dict[str, None] = dict.fromkeys(["breakthrough-deck"] * (layout.grid.rows > 9))
        """The ids of the named rules that are on."""
        self.changes: dict[str, Any] = {}
        for read in (self.switches, self.packs, self.medals, self.bridges, self.drops, self.reserves):
            read()

    def table(self, key: str, *known: str) -> dict[str, Any]:
        table = as_table(self.given.get(key, {}), key)
        self.gaps.only_fields(table, ("side", *known), key)
        return table | {"side": as_side(table.get("side"), f"{key}.side")} if table else table

    def sides(self, key: str) -> list[str]:
        value = self.given.get(key)
        return [] if value is None else [*ARMIES] if as_key(value, key) == "all" else [as_side(value, key)]

    def is_set(self, table: dict[str, Any], key: str, value: str, path: str) -> bool:
        """Whether a setting has the one value that we know for it."""
        if (typed := as_key(table.get(key), f"{path}.{key}")) not in ("", value):
            self.gaps.lack("options", f"{key} {typed.upper()}" + f" in {path}" * (path != key))
        return typed == value

    def switches(self) -> None:
        given, has_italians = self.given, any("italian" in unit["traits"] for unit in self.layout.units.values())
        for key, id in WORDS["switches"].items():
            if as_switch(given.get(key, False), key) and not (id == "italian-army" and has_italians):
                self.named[id] = None
        for key, ids in WORDS["by-side"].items():
            self.named |= dict.fromkeys(ids[side] for side in self.sides(key))
        for side in self.sides("russian_commissar_rule"):
            self.commissar(side)
        for side in self.sides("night_visibility_team_turn") if self.named.keys() & {"night", "nightfall"} else ():
            self.special["night"]["rolls"] = side
        if smoke := self.table("smoke_screen"):
            self.special[smoke["side"]]["smoke"] = SMOKE_HEXES
        if "hill317" in given:
            self.special["allies"]["spotters"] = self.layout.grid.group(given["hill317"], "hill317")
        if self.is_set(given, "deck_name", "air_power_as_artillery_bombard_deck", "deck_name"):
            bombards = 2 + ("breakthrough-deck" in self.named)
            self.changes["cards"] = {"air-power": {"copies": 0}, "artillery-bombard": {"copies": bombards}}

    def commissar(self, side: str) -> None:
        if side == "allies":
            self.named["commissar"] = None
        self.special[side]["commissar"] = True

    def packs(self) -> None:
        """A pack pictures what a side plays with, which the board and the options mostly say too."""
        path = "equipment_packs"
        packs = as_table(self.terms.document.get(path) or {}, path)
        self.gaps.only_fields(packs, (*(f"{side}_pack" for side in ARMIES), "base_cost"), path)
        entries = [(side, each) for side in ARMIES for each in as_list(packs.get(f"{side}_pack") or [], path)]
        for side, entry in entries:
            item = as_table(entry, f"an entry of {path}")
            self.gaps.only_fields(item, ("image", "caption", "cost", "compulsory"), path)
            if is_off(item.get("compulsory")):
                self.gaps.lack(path, "an item that is not compulsory")
            for value in unread(as_table(item.get("image") or {}, f"{path}: image"), ("weapon",)).values():
                if (id := WORDS["pictures"].get(name := as_key(value, f"{path}: image"))) == "commissar":
                    self.commissar(side)
                elif id:
                    self.named[id] = None
                elif id is None and name not in WORDS["badges"]:
                    self.gaps.lack(path, name.upper())

    def medals(self) -> None:
        if as_switch(self.given.get("infantry_exit_counts_2", False), "infantry_exit_counts_2"):
            for side in ARMIES:
                self.special[side]["infantry-exit"] = 2
        if owed := self.table(key := "must_have_unit_exit", "min_nbr_units"):
            self.special[owed["side"]]["must-exit"] = as_number(owed.get("min_nbr_units", 1), key, 1, 12)
        cleared = self.table(key := "empty_section_medals", "sections", "count_for")
        for number in as_list(cleared.get("sections"), f"{key}.sections") if cleared else ():
            name, first, last = SECTIONS[as_number(number, f"{key}.sections", 0, 2)]
            self.layout.objectives[f"clear-{name}"] = {
                "side": cleared["side"],
                "name": f"the map's {name} section",
                "hexes": [place for place, (_, column) in self.layout.cells.items() if first <= column <= last],
                "hold": "denied",
                "medals": as_number(cleared.get("count_for", 1), f"{key}.count_for", 1, MOST_MEDALS),
            }

    def bridges(self) -> None:
        """With none marked, any may be blown."""
        every, rule = self.layout.bridges, self.table(key := "blowbridge_opt2", "option")
        marked = {place: medals for place, medals in every.items() if medals is not None}
        if rule:
            from_afar = not self.is_set(rule, "option", "need_neighbour_unit", key)
            self.special[rule["side"]] |= {"blows": marked or dict.fromkeys(every, 0), "blows-from-afar": from_afar}
        elif marked:
            self.gaps.pass_over(f"CAN_BE_BLOWN, with no {key} to name a side")

    def reserve(self, piece: object, counts: object, path: str) -> list[dict[str, Any]]:
        """One for each count."""
        piece = as_table(piece, f"{path}.unit")
        unit = read_unit(piece, path, self.terms, (WAITS, "turn")) or {"kind": "", "traits": []}
        if "figures" in unit or str(piece.get("turn", 1)).strip() != "1":
            self.gaps.lack("options", f"a figure count or a later turn in {path}")
        if len(listed := counts if isinstance(counts, list) else [counts]) not in range(1, MOST_UNITS + 1):
            raise misfit(f"{path}.nbr_units", f"a number, or up to {MOST_UNITS} of them", counts)
        numbers = [as_number(each, f"{path}.nbr_units", 1, MOST_UNITS) for each in listed]
        return [{"kind": unit["kind"], "traits": unit["traits"], "units": number} for number in numbers]

    def drops(self) -> None:
        for key in ("airdrop", "airdrop2"):
            if not (rule := self.table(key, *DROP)):
                continue
            drops = self.reserve(rule.get("unit"), rule.get("nbr_units"), key)
            if len(drops) == 1:
                drops *= as_number(rule.get("nbr_drops", 1), f"{key}.nbr_drops", 1, MOST_UNITS)
            named = re.finditer(HEX_NAME, str(rule.get("center")))
            is_aimed = self.is_set(rule, "option2", "target_drop_center", key)
            aims = [self.layout.grid.named(each[0], f"{key}.center") for each in named if is_aimed]
            self.is_set(rule, "behavior", "one_at_time", key)
            for number, drop in enumerate(drops):
                self.layout.own(rule["side"], "drops", {})[f"{key}-{number + 1}"] = drop | {
                    "aims": [aims[number]] if len(aims) == len(drops) else aims,
                    "scatter": as_number(rule.get("range", 3), f"{key}.range", 1, 12),
                    "at-daybreak": self.is_set(rule, "option", "need_full_day_visibility", key) or key == "airdrop2",
                    "waits": as_key(rule["unit"].get("behavior"), key) == WAITS,
                }

    def reserves(self) -> None:
        if train := self.table(key := "supply_train_rules", "nbr_units", "unit"):
            cars = self.reserve(train.get("unit"), train.get("nbr_units"), key)
            self.special[train["side"]]["passengers"] = cars[0] | {"units": sum(car["units"] for car in cars)}
        for side, given in as_table(self.given.get(key := "armor_breakthrough_rules", {}), key).items():
            unit = dict(as_table(given, f"{key}.{as_word(side, key)}"))
            count = unit.pop("nbr_units", None)
            self.special[as_side(side, key)]["breakthrough"] = self.reserve(unit, count, key)[0]
