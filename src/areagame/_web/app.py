"""The server's addresses. The event loop only carries bytes: all work is done in threads, so no other game waits."""

import asyncio
from collections.abc import Callable
from inspect import isfunction
from typing import TypeVar
from urllib.parse import quote
from weakref import WeakValueDictionary

from attrs import frozen
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from areagame._content.files import SAVES, plain_data
from areagame._content.typed import structure
from areagame._draw.documents import as_html
from areagame._model.errors import AreagameError
from areagame._session.reporting import contents
from areagame._session.session import SEARCH, Session
from areagame._web import beside, coaching, setups, showing
from areagame._web.actions import Action, act
from areagame._web.folder import shown
from areagame._web.open_games import OpenGame, OpenGames
from areagame._web.setups import MOST_FILE_BYTES, Setup
from areagame._web.site import Stale, body_of, json_in, response, site

T = TypeVar("T")
Handler = Callable[[OpenGames, Request, bytes], object]
"""Answers a request and its body, with a response or with data for one.

Or it gives a function, which works the data out while its game goes on.
"""

_MOST_JSON_BYTES = MOST_FILE_BYTES * 4 // 3 + 100_000


@frozen
class _Renaming:
    to: str


@frozen
class _Deleting:
    time: str


@frozen
class _PlayingOn:
    side: str
    number: int


# Requests and responses


async def _body(request: Request, is_save: bool) -> bytes:
    if is_save:
        return await body_of(request, SAVES.size, f"a save is {SAVES.size // 1_000_000} MB")
    return await body_of(request, _MOST_JSON_BYTES, f"your files together is {MOST_FILE_BYTES // 1_000_000} MB")


def _read(body: bytes, kind: type[T]) -> T:
    found: T = structure(plain_data(json_in(body), "the request"), kind, {})
    return found


def _number(asked: QueryParams, name: str) -> int:
    given = asked.get(name, "0")
    if not (given.isascii() and given.isdecimal() and len(given) < 10):
        raise AreagameError(f'{name} is a count, not "{given[:20]}".')
    return int(given)


def _route(method: str, path: str, handle: Handler, is_save: bool = False) -> Route:
    """Requests about one game take turns."""

    async def endpoint(request: Request) -> Response:
        body, state = await _body(request, is_save), request.app.state
        turn = asyncio.Lock()
        if "name" in request.path_params:
            turn = state.turns.setdefault(request.path_params["name"], turn)
        async with turn:
            answer = await run_in_threadpool(handle, state.games, request, body)
        return await run_in_threadpool(lambda: response(answer() if isfunction(answer) else answer))

    return Route(f"/api/{path}", endpoint, methods=[method])


# The start page


def _saves(games: OpenGames, request: Request, body: bytes) -> object:
    return {"saves": games.folder.listing(), "folder": str(games.folder.path), "most_bytes": SAVES.size}


def _start(games: OpenGames, request: Request, body: bytes) -> object:
    return {"name": games.add(setups.started(games, _read(body, Setup)))}


def _upload(games: OpenGames, request: Request, body: bytes) -> object:
    return {"name": games.add(setups.uploaded(games, request.query_params.get("name", "save.toml"), body))}


def _rename(games: OpenGames, request: Request, body: bytes) -> None:
    games.folder.rename(request.path_params["name"], _read(body, _Renaming).to)
    games.close(request.path_params["name"])


def _delete(games: OpenGames, request: Request, body: bytes) -> None:
    games.folder.delete(request.path_params["name"], _read(body, _Deleting).time)
    games.close(request.path_params["name"])


# A game


def _in_game(method: str, what: str, handle: Callable[[OpenGame, Request, bytes], object]) -> Route:
    """For the game in the address. An identity or a stamp there must still be its own."""

    def handler(games: OpenGames, request: Request, body: bytes) -> object:
        asked = request.query_params
        with games.opened(request.path_params["name"], asked.get("game")) as game, game.session.blamed():
            if "stamp" in asked and asked["stamp"] != game.session.stamp:
                raise Stale("The game has moved on. Here is how it stands.")
            return handle(game, request, body)

    return _route(method, f"games/{{name}}/{what}", handler)


def _act(game: OpenGame, request: Request, body: bytes) -> object:
    session, action, known = game.session, _read(body, Action), _number(request.query_params, "known")
    if action.stamp != session.stamp:
        raise Stale("The game had moved on, so that click was not taken. Here is how it stands.")
    reader = session.reader
    news = act(session, action, request.app.state.games.folder)
    return showing.state(game, known if session.reader == reader else 0, news)


def _download(game: OpenGame, request: Request, body: bytes) -> Response:
    name = quote(shown(game.file) if game.file else f"{game.name}.toml")
    attached = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
    return Response(game.session.text(), headers=attached, media_type="application/toml")


def _report(game: OpenGame, request: Request, body: bytes) -> Response:
    attached = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(game.name, errors='replace')}.html"}
    page = as_html(contents(game.session.game, game.session.reader))
    return Response(page, headers=attached, media_type="text/html")


def _play_on(game: OpenGame, request: Request, body: bytes) -> object:
    asked = _read(body, _PlayingOn)
    return coaching.play_on(request.app.state.games, game.session, asked.side, asked.number)


def _look(what: str, show: Callable[[Session, QueryParams], object]) -> Route:
    return _in_game("GET", what, lambda game, request, _: show(game.session, request.query_params))


def application(games: OpenGames, is_running: Callable[[], bool]) -> Starlette:
    routes = [
        _route("GET", "catalogue", lambda games, *_: setups.catalogue(games)),
        _route("POST", "preview", lambda games, _, body: setups.preview(games, _read(body, Setup))),
        _route("POST", "games", _start),
        _route("GET", "saves", _saves),
        _route("POST", "saves", _upload, is_save=True),
        _route("POST", "games/{name}/rename", _rename),
        _route("POST", "games/{name}/delete", _delete),
        _in_game("POST", "act", _act),
        _in_game("POST", "play-on", _play_on),
        _in_game("GET", "save", _download),
        _in_game("GET", "board", lambda game, *_: showing.board(game)),
        _in_game("GET", "state", lambda game, *_: showing.state(game)),
        _in_game("GET", "report", _report),
        _look("beside", lambda session, _: beside.choices(session) | {"most_bytes": MOST_FILE_BYTES}),
        _look("stamp", lambda session, _: session.stamp),
        _look("orders", lambda session, _: showing.orders(session)),
        _look("hint", lambda session, _: showing.hint(session, "", is_running)),
        _look("search", lambda session, _: showing.hint(session, SEARCH, is_running)),
        _look("chance", lambda session, _: coaching.chance(session)),
        _look("review", lambda session, asked: coaching.review(session, asked.get("side", ""))),
        _look("why", lambda session, asked: session.why_not(asked.get("unit", ""))),
        _look("refusal", lambda session, asked: session.refusal(asked.get("place", ""), asked.get("unit"))),
        _look("point", lambda session, asked: showing.point(session, asked.get("id", ""))),
        _look(
            "frames", lambda session, asked: showing.frames(session, _number(asked, "start"), _number(asked, "count"))
        ),
    ]
    app = site("index.html", routes)
    app.state.games, app.state.turns = games, WeakValueDictionary()
    return app
