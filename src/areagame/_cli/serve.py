"""`areagame serve`."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from areagame._cli.output import say
from areagame._cli.shared import Plugins, option

if TYPE_CHECKING:
    from socket import socket

    from uvicorn import Server

_PORT = 8642

Port = Annotated[int, option("--port N", "0 takes any free port.", min=0, max=65535)]
NoBrowser = Annotated[bool, option("--no-browser", "Only print the address.")]


def serve(
    port: Port = _PORT,
    no_browser: NoBrowser = False,
    saves: Annotated[str | None, option("--saves DIR", "Where games are kept, if not with your settings.")] = None,
    plugins: Plugins = None,
) -> None:
    """Play in the browser."""
    from areagame._plugins.finding import given
    from areagame._web.open_games import OpenGames
    from areagame._web.server import listen, server

    at_hand = [given(file) for file in plugins or ()]
    with listen(port) as listener:
        games = OpenGames(Path(saves) if saves else Path(typer.get_app_dir("areagame"), "saves"), at_hand)
        kept = f"Games are kept in {games.folder.path}."
        run_server(server(games), listener, "The table", kept, no_browser)


def run_server(server: "Server", listener: "socket", what: str, note: str, no_browser: bool) -> None:
    """Until Ctrl+C."""
    import threading
    import webbrowser

    address = "http://{}:{}/".format(*listener.getsockname())
    say(f"{what} is at {address}")
    say(f"{note} Ctrl+C stops the server.")
    if not no_browser:  # some browsers keep the caller until they close
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run(sockets=[listener])
