"""Why something happened that no doctrine chose."""

from areagame._rules.verdicts import Verdict


def cause(rule: str, reason: str, candidates: tuple[object, ...] = ()) -> Verdict[object]:
    """As an argument of an event, what it answers when a player asks why, and whom else it could have befallen."""
    return Verdict([None], rule, [reason], candidates)
