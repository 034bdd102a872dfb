"""What the pieces of the kit that a scenario and its variants have named bring to their rule set."""

from collections.abc import Iterable
from typing import Any

from areagame._content.typed import Misfit
from areagame._plugins.declaration import Declaration
from areagame._plugins.finding import Plugin
from areagame._rules.components import Box
from areagame._rules.opponents import Opponent
from areagame._rules.phases import Phase
from areagame._rules.pieces import Piece, with_all_they_use
from areagame._rules.position import Position
from areagame._rules.ruleset import RuleSet


class Equipment:
    """Each piece counts once, for the first plugin that has it: a variant may have imported its scenario's."""

    def __init__(self, plugins: Iterable[Plugin]) -> None:
        self._found: dict[int, tuple[Plugin, object]] = {}
        for plugin in plugins:
            if isinstance(plugin.implementation, Declaration):
                for each in with_all_they_use(plugin.implementation.pieces):
                    self._found.setdefault(id(each), (plugin, each))
        self._pieces = [(plugin, piece, piece.brings()) for plugin, piece in self.used(Piece)]

    def used(self, kind: type) -> list[tuple[Plugin, Any]]:
        return [(plugin, each) for plugin, each in self._found.values() if isinstance(each, kind)]

    def each(self, name: str) -> list[Any]:
        """One field of what they bring, from those that fill it."""
        return list(dict.fromkeys(filter(None, (getattr(brings, name) for _, _, brings in self._pieces))))

    def boxes(self) -> list[tuple[Plugin, Box]]:
        return [(plugin, Box(piece.holder)) for plugin, piece, brings in self._pieces if brings.section]

    def state(self) -> dict[type, Plugin]:
        return {kind: plugin for plugin, _, brings in self._pieces for kind in brings.state}

    def opponents(self) -> list[tuple[Plugin, Opponent]]:
        return [(plugin, brings.opponent) for plugin, _, brings in self._pieces if brings.opponent]

    def deals(self, kind: type) -> bool:
        return any(brings.dealer and kind in brings.state for _, _, brings in self._pieces)

    def setup(self) -> list[Phase]:
        return [
            Phase(f"set-up-{piece.id}", piece.title, piece.rule, brings.setup)
            for _, piece, brings in self._pieces
            if brings.setup
        ]

    def summaries(self) -> dict[str, str]:
        by_rule: dict[str, list[str]] = {}
        for _, piece, brings in self._pieces:
            if brings.summary:
                by_rule.setdefault(piece.rule, []).append(brings.summary)
        return {rule: " ".join(summaries) for rule, summaries in by_rule.items()}

    def check(self, rules: RuleSet) -> None:
        """Holds each piece's section against the board and the sides."""
        position = Position(rules)
        for _, piece, _ in self._pieces:
            position.state = rules.empty_state()
            try:
                piece.check(position)
            except ValueError as error:
                key, _, cause = str(error).partition(": ")
                path = key[1:] if key.startswith("/") else f"{piece.id}.{key}"
                raise Misfit(tuple(filter(None, path.split("."))), cause) from None
