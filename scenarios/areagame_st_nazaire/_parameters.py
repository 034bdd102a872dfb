"""The numbers of the rules. `data/parameters.toml` gives each one's value and paragraph."""

from typing import Annotated

from attrs import frozen

from areagame import Ref, Within

Count = Annotated[int, Within(0, 100)]
Allowance = Annotated[int, Within(1, 12)]
TurnNumber = Annotated[int, Within(1, 1000)]
Points = Annotated[float, Within(0, 10_000)]


@frozen(kw_only=True)
class Parameters:
    power_station: Annotated[str, Ref("targets")]
    power_delay: Count
    power_roll: Count

    harbor_to_hit: Count
    late_harbor_to_hit: Count
    late_harbor_turn: TurnNumber
    harbor_shots: Count
    passenger_room: Count
    dockside_to_hit: Count
    dockside_shots: Count
    open_sea_to_hit: Count
    open_sea_shots: Count
    aircraft_shots: Count

    opening_turns: Count
    opening_mf: Allowance
    free_landing_turn: TurnNumber
    forced_landing_roll: Count

    car_activation: Count

    commando_mf: Allowance
    wounded_mf: Allowance
    wounded_strength: Count
    german_mf: Allowance
    car_mf: Allowance
    consolidated_strength: Allowance

    attacks_per_area: Count
    long_range_to_hit: Count
    mortar_to_hit: Count
    grenade_roll: Count

    campbeltown_drm: Annotated[int, Within(-12, 12)]
    withdrawal_turn: TurnNumber
    berth: Annotated[str, Ref("board.areas")]
    pen_garrison: Count

    points_to_win: Points
    last_turn: TurnNumber
    points_home: Points
    points_by_land: Points
