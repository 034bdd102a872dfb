"""What a scenario tells a newcomer."""

from typing import Literal

from attrs import field, frozen


@frozen
class Guide:
    """The guides of a scenario and its variants, merged. Each field is a key of their TOML."""

    briefing: dict[str, str] = field(factory=dict)
    terms: dict[str, str] = field(factory=dict)
    notes: dict[str, str] = field(factory=dict)
    faces: dict[str, str] = field(factory=dict)
    turn: str = "turn"
    good_rolls: Literal["low", "high", "mixed"] = "mixed"

    @property
    def turn_title(self) -> str:
        return self.turn[:1].upper() + self.turn[1:]
