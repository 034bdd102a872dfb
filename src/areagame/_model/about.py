"""Who a plugin is, and who plays its game."""

from attrs import frozen


@frozen
class About:
    """Who a plugin is."""

    id: str
    description: str
    title: str = ""
    variant_of: str | None = None
    version: int = 1
    """Of its state and components in a save. Raise it together with a migration."""


@frozen
class Side:
    """One of the forces."""

    id: str
    automated: bool = False
    """The rules play it, so it is never asked anything."""
    scored: bool = True
