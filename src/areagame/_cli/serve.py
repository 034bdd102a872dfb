"""`areagame serve`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from areagame._cli.output import say
from areagame._cli.shared import Plugins

_PORT = 8642


def serve(
    port: Annotated[int, typer.Option("--port", metavar="N", min=0, max=65535, help="0 takes any free port.")] = _PORT,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
    saves: Annotated[
        str | None, typer.Option("--saves", metavar="DIR", help="Where games are kept, if not with your settings.")
    ] = None,
    plugins: Plugins = None,
) -> None:
    """Play in the browser."""
    import threading
    import webbrowser

    from areagame._plugins.finding import given
    from areagame._web.open_games import OpenGames
    from areagame._web.server import HOST, listen, server

    at_hand = [given(file) for file in plugins or ()]
    with listen(port) as listener:
        games = OpenGames(Path(saves) if saves else Path(typer.get_app_dir("areagame"), "saves"), at_hand)
        address = f"http://{HOST}:{listener.getsockname()[1]}/"
        say(f"The table is at {address}")
        say(f"Games are kept in {games.folder.path}. Ctrl+C stops the server.")
        if not no_browser:  # some browsers keep the caller until they close
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        with suppress(KeyboardInterrupt):
            server(games).run(sockets=[listener])
