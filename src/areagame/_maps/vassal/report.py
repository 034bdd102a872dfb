"""What an import says of itself."""

from collections.abc import Sequence, Sized

from attrs import define, field


@define
class Report:
    """Sentences."""

    took: list[str] = field(factory=list)
    left: list[str] = field(factory=list)
    unknown: list[str] = field(factory=list)
    """What a module cannot tell."""


def counted(things: Sized, one: str, many: str = "") -> str:
    return f"1 {one}" if len(things) == 1 else f"{len(things):,} {many or one + 's'}"


def listed(names: Sequence[str], most: int = 6) -> str:
    shown = [f"{name:.60}" or "(no name)" for name in names[:most]]
    return "; ".join(shown) + (f"; and {len(names) - most:,} more" if len(names) > most else "")
