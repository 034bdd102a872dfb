"""Who a plugin is, and who plays its game."""

from attrs import frozen


@frozen
class About:
    """Who a plugin is."""

    id: str
    """What commands and saves know it by."""
    description: str
    """One sentence, for the list of games."""
    title: str = ""
    """Its name in a heading, if not its id."""
    variant_of: str | None = None
    """For a variant: the id of its scenario."""
    version: int = 1
    """Of its state and components in a save. Raise it together with a migration."""


@frozen
class Side:
    """One of the forces."""

    id: str
    """What units, decisions and scores know it by."""
    automated: bool = False
    """The rules play it, so it is never asked anything."""
    scored: bool = True
    """The rules give it a score."""
