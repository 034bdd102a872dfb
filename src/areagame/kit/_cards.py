"""Decks and hands.

The draw pile is not in the state: it is what is printed, less what lies elsewhere. So only a hand is a secret.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Annotated, Any, Generic, TypeVar

from attrs import define, field, frozen

from areagame._model.errors import PluginError
from areagame._model.marks import Secret, Within
from areagame._model.options import Option
from areagame._model.picture import Sheet
from areagame._model.secrets import UNKNOWN
from areagame._rules.context import Context
from areagame._rules.display import Display
from areagame._rules.pieces import Brings, Piece, narrowed, require, side_ids, wrappable
from areagame._rules.position import Position


@frozen(kw_only=True)
class Card:
    """A card as printed. Subclass it with `attrs.frozen(kw_only=True)` to add what your cards do."""

    id: str = field(default="", init=False)
    """Its key in the components."""
    name: str = ""
    """By default, its id in words."""
    text: str = ""
    """What it says, for the log and the hand."""
    count: Annotated[int, Within(0, 200)] = 1
    """How many copies the deck has."""
    epoch: Annotated[int, Within(1, 100)] = 1
    """It joins the deck once the cards of the earlier epochs are all drawn."""
    once: bool = False
    """It leaves the game when it has been used."""

    def __str__(self) -> str:
        return self.name


C = TypeVar("C", bound=Card)


def name_by_keys(printed: dict[str, Any]) -> None:
    for id, each in printed.items():
        object.__setattr__(each, "id", id)
        object.__setattr__(each, "name", each.name or id.replace("-", " ").capitalize())


@frozen(kw_only=True)
class PrintedDeck:
    cards: dict[str, Any]
    reshuffle: bool = True

    def __attrs_post_init__(self) -> None:
        name_by_keys(self.cards)
        if not any(card.count for card in self.cards.values()):
            raise ValueError("cards: a deck needs at least one.")


@define
class Piles:
    epoch: int = 1
    discards: list[str] = field(factory=list)
    removed: list[str] = field(factory=list)


@define
class Decks:
    piles: dict[str, Piles] = field(factory=dict)


@define
class Hands:
    cards: Annotated[dict[str, list[str]], Secret()] = field(factory=dict)
    decks: dict[str, str] = field(factory=dict)
    """The deck that each side's cards are from."""


@frozen(eq=False, slots=False, repr=False)
class Deck(Piece[PrintedDeck], Generic[C]):
    """A shuffled deck of cards, which may come in epochs.

    Its section has `cards`, each with the keys of a `Card`. When the last epoch has run out the discards are shuffled
    in, unless `reshuffle = false`.
    """

    card: type[C] = Card  # type: ignore[assignment]
    """Your subclass of `Card`, if the cards have more keys."""

    @wrappable
    def draw(self, ctx: Context) -> C | None:
        """Turns up a card, logs it and discards it. None once there is none to be had."""
        if (card := self.take(ctx)) is not None:
            ctx.log(self.rule, "{}: {}.{}", self.title, card.name, card.text and f" {card.text}", kind="card")
            self.discard(ctx, card)
        return card

    @wrappable
    def reshuffle(self, ctx: Context) -> None:
        """Shuffles the discards back in."""
        self._own(ctx).discards.clear()
        ctx.log(self.rule, "{}: the discards are shuffled in.", self.title, kind="card", minor=True)

    def epoch(self, position: Position) -> int:
        """The epoch that is being drawn from."""
        return self._piles(position).epoch

    def left(self, position: Position) -> int:
        """How many cards can be drawn before any reshuffle, those of later epochs included."""
        piles = self._piles(position)
        printed = sum(card.count for card in self.printed(position).cards.values())
        return printed - len(piles.discards) - len(piles.removed) - len(self._held(position))

    def take(self, ctx: Context) -> C | None:
        deck, piles = self.printed(ctx), self._own(ctx)
        while not (pile := self.pile(ctx)):
            if later := [card.epoch for card in deck.cards.values() if card.epoch > piles.epoch]:
                piles.epoch = min(later)
                ctx.log(self.rule, "{}: epoch {} begins.", self.title, piles.epoch, kind="card")
            elif deck.reshuffle and piles.discards:
                self.reshuffle(ctx)
            else:
                return None
        card: C = deck.cards[ctx.draw(pile)]
        return card

    def discard(self, ctx: Context, card: Card) -> None:
        piles = self._own(ctx)
        (piles.removed if card.once else piles.discards).append(card.id)

    def pile(self, position: Position) -> list[str]:
        return list(self._unplaced(position).elements())

    def brings(self) -> Brings:
        return Brings(
            section=narrowed(PrintedDeck, "cards", self.card),
            summary=f"{self.title}: the cards are drawn at random, epoch by epoch.",
            state=[Decks],
            setup=lambda ctx: ctx.part(Decks).piles.update({self.id: Piles()}),
            invariant=self._faults,
            display=Display(sheets=self._sheets),
        )

    def _piles(self, position: Position) -> Piles:
        return position.part(Decks).piles.get(self.id) or Piles()

    def _own(self, ctx: Context) -> Piles:
        return ctx.part(Decks).piles.setdefault(self.id, Piles())

    def _held(self, position: Position) -> list[str]:
        hands = position.state.parts.get(Hands)
        return (
            [id for side, held in hands.cards.items() if hands.decks.get(side) == self.id for id in held]
            if hands
            else []
        )

    def _unplaced(self, position: Position) -> Counter[str]:
        piles, cards = self._piles(position), self.printed(position).cards
        counts = Counter({id: card.count for id, card in cards.items() if card.epoch <= piles.epoch})
        counts.subtract(id for id in (*piles.discards, *piles.removed, *self._held(position)) if id != UNKNOWN)
        return counts

    def _faults(self, position: Position) -> Iterator[str]:
        for id, count in self._unplaced(position).items():
            if count < 0:
                yield f'the deck "{self.id}" has too few of the card "{id}" for that'

    def _sheets(self, position: Position) -> list[Sheet]:
        cards, piles = self.printed(position).cards, self._piles(position)
        rows = [("To draw", str(self.left(position)))]
        if any(card.epoch > 1 for card in cards.values()):
            rows.append(("Epoch", str(piles.epoch)))
        if piles.discards:
            rows.append(("Last discard", cards[piles.discards[-1]].name))
        return [Sheet(self.title, (), tuple(rows))]


@frozen(kw_only=True)
class PrintedHand:
    size: dict[str, Annotated[int, Within(0, 50)]]


@frozen(eq=False, slots=False, repr=False)
class Hand(Piece[PrintedHand], Generic[C]):
    """Cards from a deck that a side holds in secret. A side has one hand.

    Its section has the `size` of each side's hand, such as `{ red = 4, blue = 3 }`. They are dealt at set-up.
    """

    deck: Deck[C]
    """Where its cards come from, and go to when played."""

    def cards(self, position: Position, side: str) -> list[C]:
        """What a side holds, as far as that is known."""
        cards = self.deck.printed(position).cards
        return [cards[id] for id in self._ids(position, side) if id != UNKNOWN]

    @wrappable
    def refill(self, ctx: Context, side: str) -> None:
        """Draws until the hand is full, or the deck has no more."""
        hands, size = ctx.part(Hands), self.printed(ctx).size.get(side, 0)
        while len(self._ids(ctx, side)) < size and (card := self.deck.take(ctx)):
            hands.decks[side] = self.deck.id
            hands.cards.setdefault(side, []).append(card.id)
            blank = f"The {side.capitalize()} side draws a card."
            ctx.log(
                self.rule, "The {} side draws {}.", side.capitalize(), card.name, kind="card", secret=side, blank=blank
            )

    @wrappable
    async def play(
        self,
        ctx: Context,
        side: str,
        prompt: str = "Play which card?",
        *,
        only: Callable[[C], object] = lambda card: True,
        or_pass: str | None = None,
    ) -> C | None:
        """Has a side play a card, of those that `only` allows, and discards it. The verb is "play".

        None if it has no such card, or takes the option that `or_pass` labels.
        """

        def options() -> list[Option[C]]:
            playable = {card.id: card for card in self.cards(ctx, side) if only(card)}
            return [Option(id, "Play {}", card.name, value=card) for id, card in playable.items()]

        if not options():
            return None
        card = await ctx.ask(
            side, options, prompt, kind="play", rule=self.rule, or_pass=or_pass, explain=_text_of, secret=True
        )
        if card is not None:
            self._ids(ctx, side).remove(card.id)
            self.deck.discard(ctx, card)
            ctx.reveal()
            ctx.log(self.rule, "The {} side plays {}.", side.capitalize(), card.name, kind="card")
        return card

    def brings(self) -> Brings:
        return Brings(
            section=PrintedHand,
            summary=f"Cards are held in secret, up to a full hand ({{{self.id}.size}}).",
            state=[Hands],
            uses=[self.deck],
            setup=self._deal,
            dealer=self._deal_anew,
            display=Display(sheets=self._sheets),
        )

    def check(self, position: Position) -> None:
        for side in self.printed(position).size:
            require(f"size.{side}", side, side_ids(position), "side")

    def _ids(self, position: Position, side: str) -> list[str]:
        hands = position.part(Hands)
        return hands.cards.get(side, []) if hands.decks.get(side) == self.deck.id else []

    def _deal(self, ctx: Context) -> None:
        hands = ctx.part(Hands)
        for side in self.printed(ctx).size:
            if side in hands.decks:
                raise PluginError(f"{self!r} would be a second hand for {side}, and a side has only one.")
            hands.decks[side], hands.cards[side] = self.deck.id, []
            self.refill(ctx, side)

    def _deal_anew(self, ctx: Context, knower: str | None) -> None:
        pile = self.deck.pile(ctx)
        for side in self.printed(ctx).size:
            held = self._ids(ctx, side)
            held[:] = [ctx.draw(pile) if id == UNKNOWN else id for id in held]

    def _sheets(self, position: Position) -> Iterator[Sheet]:
        for side in self.printed(position).size:
            title, held = f"{self.title}: {side}", self._ids(position, side)
            if UNKNOWN in held:
                yield Sheet(title, (), ((f"{len(held)} unseen",),))
            else:
                rows = tuple((card.id, card.name, card.text) for card in self.cards(position, side))
                yield Sheet(title, ("", "Card", "Text"), rows, cards=True)


def _text_of(card: Card) -> str:
    return card.text
