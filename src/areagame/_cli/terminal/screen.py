"""What the terminal is showing of a session."""

from collections.abc import Sequence
from pathlib import Path

from attrs import define, field

from areagame._cli.terminal.menu import Menu
from areagame._content.outputs import Output
from areagame._model.events import Event
from areagame._model.text import command
from areagame._session.seats import in_files
from areagame._session.session import Session


@define
class Screen:
    session: Session
    plugin_files: Sequence[Path]
    menu: Menu | None = None
    picture: Output | None = None
    """A file that is to show the position."""
    latest: Sequence[Event] = ()
    """The events that the reader was last told of."""
    has_notes: bool = True
    has_chance: bool = False
    noted: set[tuple[str, str]] = field(factory=set)
    """Each side and kind of decision that has had its note."""

    def news(self) -> Sequence[Event]:
        news = self.session.news()
        self.latest = news or self.latest
        return news

    def with_asides(self, start: int = 0) -> list[Event]:
        """The reader's log from a line on, with their own choices and orders."""
        lines = [(line, 1, event) for line, event in enumerate(self.session.log(start), start)]
        lines += [(before, 0, event) for before, event in self.session.asides(start)]
        return [event for *_, event in sorted(lines, key=lambda each: each[:2])]

    def resume_line(self, file: Path | None) -> str:
        here = Path.cwd()
        plugins = [str(each.relative_to(here) if each.is_relative_to(here) else each) for each in self.plugin_files]
        bots = in_files(self.session.seats, self.session.rules).items()
        players = [word for side, name in bots for word in ("--player", f"{side}={name}")]
        return f"Saved. Resume with: {command(['play', file, *players], plugins)}"
