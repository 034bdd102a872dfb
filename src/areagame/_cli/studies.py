"""`areagame simulate`, `compare` and `sweep`."""

from areagame._cli.shared import Scenario


def simulate(scenario: Scenario) -> None:
    """Let bots play many games."""
    raise NotImplementedError


def compare(scenario: Scenario) -> None:
    """Set house rules or variants against the unchanged game."""
    raise NotImplementedError


def sweep(scenario: Scenario) -> None:
    """Try several values of one number."""
    raise NotImplementedError
