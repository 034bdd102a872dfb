"""The mark for a table of lines, whose keys each name two places."""

from attrs import frozen


@frozen
class Joins:
    """Each key is "one-other", two keys of the sibling section `ends`. Each value is a key of the sibling `kinds`.

    A house rule may then name a line from either end, and a place that it removes takes its lines along.
    """

    ends: str
    kinds: str
