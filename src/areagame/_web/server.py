"""Listening, on loopback alone."""

import errno
import os
import socket

import uvicorn
from starlette.types import ASGIApp

from areagame._model.errors import AreagameError
from areagame._web.app import application
from areagame._web.open_games import OpenGames

HOST = "127.0.0.1"
_IDLE_SECONDS = 3600
"""A player thinks for longer than the usual 5, and a click should not race the closing of its connection."""


def listen(port: int) -> socket.socket:
    """A socket that already takes connections. Port 0 is any free one."""
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        cause = "is in use, perhaps by another areagame serve" if error.errno == errno.EADDRINUSE else None
        cause = cause or f"cannot be opened: {os.strerror(error.errno) if error.errno else error}"
        raise AreagameError(
            f"Port {port} {cause}. Choose another with --port N, or any free one with --port 0."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer's body waits 40 ms on its headers
    return listener


def server(games: OpenGames) -> uvicorn.Server:
    """The table's."""
    running: uvicorn.Server = server_of(application(games, is_running=lambda: not running.should_exit))
    return running


def server_of(app: ASGIApp) -> uvicorn.Server:
    """Run it with `run(sockets=[listen(port)])`."""
    settings = uvicorn.Config(
        app,
        log_level="warning",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        timeout_keep_alive=_IDLE_SECONDS,
    )
    return uvicorn.Server(settings)
