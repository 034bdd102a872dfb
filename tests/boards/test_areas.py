import math
import subprocess
import sys

import pytest

from areagame._model.errors import AreagameError
from areagame.boards import Area, AreaBoard, AreaMap, LineKind

KINDS = {
    "road": LineKind(cost=1, movers=("foot", "car")),
    "alley": LineKind(cost=2),
    "entry": LineKind(cost=1, fire=False),
    "view": LineKind(),
    "channel": LineKind(cost=1, fire=False, movers=("ship",)),
}


def board(lines, names="abcde", **special):
    areas = {name: Area(x=index, y=0, **special.get(name, {})) for index, name in enumerate(names)}
    return AreaBoard(AreaMap(areas=areas, line_kinds=KINDS, lines=lines))


DIAMOND = {"a-c": "road", "a-b": "road", "b-d": "road", "c-d": "road", "d-e": "alley", "a-e": "view"}


def test_a_route_adds_up_its_lines_and_a_tie_goes_to_the_area_listed_first():
    routes = board(DIAMOND).routes()
    assert routes.cost("a", "e") == 4
    assert routes.path("a", "e") == ("b", "d", "e")
    assert routes.next_steps("a", "e") == ("b", "c")
    assert routes.walk("a", "e", 3) == ["b", "d"]
    assert list(routes.reach("a", 3).items()) == [("b", 1), ("c", 1), ("d", 2)]


def test_a_mover_keeps_to_its_own_lines():
    routes = board(DIAMOND).routes("car")
    assert (routes.cost("a", "e"), routes.path("a", "e")) == (math.inf, ())
    with pytest.raises(AreagameError, match='Did you mean "car"'):
        board(DIAMOND).routes("cars")


def test_a_closed_area_may_be_left_but_not_entered():
    routes = board(DIAMOND).routes(closed=frozenset("b"))
    assert routes.path("a", "d") == ("c", "d")
    assert routes.cost("a", "b") == math.inf
    assert routes.cost("b", "e") == 3
    assert "b" not in routes.reach("a", 9)


def test_a_route_may_start_or_end_in_a_holding_box_but_not_pass_through():
    routes = board({"a-b": "entry", "b-c": "entry", "a-d": "alley", "d-c": "alley"}, b={"through": False}).routes()
    assert routes.path("a", "c") == ("d", "c")
    assert [routes.cost(*ends) for ends in ("ab", "bc", "bb", "ac")] == [1, 1, 0, 4]
    assert routes.reach("a", 3) == {"b": 1, "d": 2}
    assert routes.reach("b", 1) == {"a": 1, "c": 1}


def test_fire_follows_the_lines_that_allow_it_and_range_counts_any_line():
    town = board({"a-b": "entry", "a-c": "view", "c-d": "alley"})
    assert town.fire_neighbours("a") == ("c",)
    assert town.neighbours("a") == {"b": 1}
    assert [town.sees(*ends) for ends in ("aa", "ac", "ca", "ab", "ad")] == [True, True, True, False, False]
    assert town.distance("b", "d") == 3


def test_ids_may_hold_hyphens_and_either_order_is_the_same_line():
    town = board({"old-town-new-town": "road", "new-town-old-town": "alley"}, ["old-town", "new-town"])
    assert town.lines == [("old-town", "new-town", KINDS["alley"])]


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [
        ({"old-town-quey": "road"}, 'no area "quey". Did you mean "quay"'),
        ({"quay-old-town": "raod"}, 'Did you mean "road"'),
        ({"quay-quay": "road"}, "two different areas"),
        ({"quay": "road"}, "with a hyphen"),
    ],
)
def test_a_wrong_line_is_refused(lines, complaint):
    with pytest.raises(ValueError, match=complaint):
        board(lines, ["old-town", "quay"])


def test_areas_cut_off_are_reported_unless_meant_or_in_another_movers_network():
    lines = {"a-b": "road", "b-c": "road", "d-e": "channel", "a-f": "view", "h-i": "alley"}
    assert board(lines, "abcdefghi", g={"isolated": True}).unreachable() == ["f", "h", "i"]


@pytest.mark.parametrize(("name", "library"), [("AreaBoard", "shapely"), ("Board", "rustworkx")])
def test_one_board_does_not_import_the_library_of_another(name, library):
    code = f"import sys; from areagame.boards import {name}; sys.exit({library!r} in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
