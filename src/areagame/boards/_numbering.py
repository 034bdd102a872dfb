"""How the hexes of a map are named."""

from string import ascii_uppercase
from typing import Annotated, Literal

from attrs import frozen

from areagame._model.marks import Within


@frozen(kw_only=True)
class HexCount:
    """How columns are counted from the left, or rows from the top."""

    first: Annotated[int, Within(-999, 9999)] = 1
    """The number of the first. In letters, 1 is A."""
    descending: bool = False
    """The numbers fall from there."""
    digits: Annotated[int, Within(1, 6)] = 1
    """Shorter numbers are filled out with zeros."""
    letters: Literal["no", "AA-AB", "AA-BB"] = "no"
    """Whether it is spelt in letters, by how they go on after Z."""

    def spelt(self, index: int, more: int) -> str:
        number = self.first + (-index if self.descending else index) + more
        if self.letters == "no":
            return "-" * (number < 0) + f"{abs(number):0{self.digits}}"
        rounds, letter = divmod(abs(number - 1), len(ascii_uppercase))
        lead = ascii_uppercase[letter] * rounds if self.letters == "AA-BB" else _letters(rounds)
        return "-" * (number < 1) + lead + ascii_uppercase[letter]


def _letters(number: int) -> str:
    lead, last = divmod(number - 1, len(ascii_uppercase))
    return _letters(lead) + ascii_uppercase[last] if number else ""


@frozen(kw_only=True)
class HexNumbering:
    """The names of the hexes, as a printed map has them."""

    pattern: str = "{column}{row}"
    """A hex's name."""
    columns: HexCount = HexCount(letters="AA-AB")
    """How the columns are counted."""
    rows: HexCount = HexCount()
    """How the rows are counted."""
    stagger: Annotated[int, Within(-2, 2)] = 0
    """Added to the row's number in a shifted column, or to the column's in a shifted row."""
    slant: Annotated[int, Within(-1, 1)] = 0
    """Added to the same number again with every second column or row, where the numbers run aslant."""

    def __attrs_post_init__(self) -> None:
        if "{column}" not in self.pattern or "{row}" not in self.pattern:
            raise ValueError('pattern: it must hold both {column} and {row}, as in "{column}.{row}".')

    def name(self, row: int, column: int, in_rows: bool, is_shifted: bool) -> str:
        more = self.stagger * is_shifted + self.slant * ((row if in_rows else column) // 2)
        across, down = self.columns.spelt(column, more * in_rows), self.rows.spelt(row, more * (not in_rows))
        return self.pattern.replace("{column}", across).replace("{row}", down).upper()
