"""A decision's numbered options and the orders beside them, and what typed words pick among them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from areagame._cli.output import say, tell, width
from areagame._engine.game import View
from areagame._model.decisions import Decision
from areagame._model.options import PASS, Option
from areagame._rules.orders import Order

Item = Option[Any] | Order

MOST_LINES = 14
_MOST_SUGGESTED = 6
_FEWEST_SHARING = 3
_LAST_WORDS = (PASS, "done")


def words_of(text: str) -> list[str]:
    """Words without their case and accents."""
    bare = "".join(each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    return re.findall(r"[^\W_]+", bare.casefold())


def mentions(text: str, typed: str) -> bool:
    """Whether each typed word starts a word of the text."""
    words, wanted = words_of(text), words_of(typed)
    return bool(wanted) and all(any(word.startswith(each) for word in words) for each in wanted)


class Menu:
    """The options keep the decision's order. An order gets the next free number when it is first listed."""

    def __init__(self, view: View, decision: Decision, orders: Sequence[Order]) -> None:
        self.decision, self.orders = decision, orders
        self._view = view
        self._items: list[Item] = list(decision.options)
        self._suggested = [order for order in orders if order.suggested and order.answer(view) is not None]

    def numbered(self, typed: str) -> Item | None:
        is_number = re.fullmatch(r"[0-9]{1,6}", typed) and 1 <= int(typed) <= len(self._items)
        return self._items[int(typed) - 1] if is_number else None

    def named(self, typed: str) -> Item | None:
        """The one option that has all these whole words in its title, or else the one order, by two or more."""
        wanted = set(words_of(typed))
        found: list[Item] = [option for option in self.decision.options if wanted <= set(words_of(option.title))]
        if not found and len(wanted) > 1 and not self.options_with(typed):
            found = [order for order in self.orders if wanted <= set(words_of(order.label))]
        return found[0] if len(found) == 1 and wanted else None

    def options_with(self, typed: str) -> list[Option[Any]]:
        return [option for option in self.decision.options if mentions(f"{option.id} {option.label}", typed)]

    def orders_with(self, typed: str) -> list[Order]:
        return [order for order in self.orders if mentions(self._about(order), typed)]

    def _about(self, order: Order) -> str:
        units = self._view.state.units
        return " ".join([order.label, order.place or "", *(f"{id} {units.get(id, '')}" for id in order.units)])

    def show(self, whole: bool = False) -> None:
        """The question and its answers. Of a long list, unless `whole`, the first of each sort."""
        decision, options = self.decision, self.decision.options
        tell(f"{decision.prompt} [{decision.rule}]", "bold cyan")
        room = len(options) if whole else MOST_LINES * self._columns(options)
        if len(options) <= room + 2:
            self.list(options)
        else:
            shown = _sample(options, room)
            self.list(shown)
            self._aside(f'{len(options) - len(shown)} more: type a word to find some, or "more" for all.')
        if decision.anywhere:
            self._aside("Or type any point as x,y.")
        if suggested := self._suggested if whole else self._suggested[:_MOST_SUGGESTED]:
            say("Or give an order:", "cyan")
            self.list(suggested)
        if len(suggested) < len(self._suggested):
            self._aside(f'{len(self._suggested) - len(suggested)} more: type "orders".')

    def list(self, items: Sequence[Item]) -> None:
        items = sorted(items, key=self._number)
        numbers = [self._number(item) for item in items]
        margin = len(str(max(numbers, default=0))) + 2
        columns = self._columns(items) if len(items) > MOST_LINES else 1
        if columns == 1:
            for odds, run in groupby(zip(numbers, items, strict=True), lambda pair: _odds(pair[1])):
                alike = list(run)
                is_shared = odds and len(alike) >= _FEWEST_SHARING
                for number, item in alike:
                    tell(item.label if is_shared else _text(item), lead=f"{number:>{margin}}  ")
                if is_shared:
                    tell(f"Each of these {len(alike)}: {odds}", "cyan", lead=" " * (margin + 2))
            return
        cells = [f"{number:>{margin}}  {_text(item)}" for number, item in zip(numbers, items, strict=True)]
        rows = -(-len(cells) // columns)
        for row in range(rows):
            say("".join(cell.ljust(width() // columns) for cell in cells[row::rows]).rstrip())

    def _columns(self, items: Iterable[Item]) -> int:
        widest = 0
        for item in items:  # stops early, since an option's notes are worked out only when read
            widest = max(widest, len(f"  {len(self._items) + len(self.orders)}  {_text(item)}"))
            if 2 * widest > width():
                return 1
        return width() // max(widest, 1)

    def _number(self, item: Item) -> int:
        number = next((number for number, each in enumerate(self._items, 1) if each is item), None)
        if number is None:
            self._items.append(item)
        return number or len(self._items)

    @staticmethod
    def _aside(text: str) -> None:
        tell(text, "dim", lead="  ")


def _sample(options: Sequence[Option[Any]], room: int) -> list[Option[Any]]:
    """Takes from each sort in turn (moves, shots and so on), and keeps the option that ends a list."""
    seen: Counter[str] = Counter()

    def rank(option: Option[Any]) -> int:
        seen[option.template] += 1
        return 0 if option.id in _LAST_WORDS else seen[option.template]

    return sorted(options, key=rank)[:room]


def _odds(item: Item) -> str:
    return item.odds if isinstance(item, Option) else ""


def _text(item: Item) -> str:
    return " ".join((item.label if isinstance(item, Order) else str(item)).split())
