"""What the terminal is showing of a session."""

from collections.abc import Sequence
from pathlib import Path

from attrs import define

from areagame._cli.terminal.menu import Menu
from areagame._content.outputs import Output
from areagame._model.events import Event
from areagame._model.text import play_command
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

    def news(self) -> Sequence[Event]:
        news = self.session.news()
        self.latest = news or self.latest
        return news

    def resume_line(self, file: Path | None) -> str:
        here = Path.cwd()
        plugins = [str(each.relative_to(here) if each.is_relative_to(here) else each) for each in self.plugin_files]
        return f"Saved. Resume with: {play_command(str(file), plugins)}"
