"""The server's addresses. The event loop only carries bytes: all work is done in threads, so no other game waits."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar
from urllib.parse import quote
from weakref import WeakValueDictionary

from attrs import frozen
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from areagame._content.files import SAVES, plain_data
from areagame._content.typed import structure
from areagame._model.errors import AreagameError
from areagame._session.session import SEARCH, Session
from areagame._web import beside, coaching, setups, showing
from areagame._web.actions import Action, act
from areagame._web.folder import shown
from areagame._web.open_games import OpenGame, OpenGames
from areagame._web.setups import MOST_FILE_BYTES, Setup
from areagame._web.site import Stale, body_of, json_in, response, site

T = TypeVar("T")
Handler = Callable[[OpenGames, Request, bytes], object]
"""Answers a request and its body, with a response or with data for one."""

_MOST_JSON_BYTES = MOST_FILE_BYTES * 4 // 3 + 100_000


@frozen
class _Later:
    """An answer that is worked out while its game goes on."""

    work: Callable[[], object]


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


def _number(request: Request, name: str) -> int:
    given = request.query_params.get(name, "0")
    if not (given.isascii() and given.isdecimal() and len(given) < 10):
        raise AreagameError(f'{name} is a count, not "{given[:20]}".')
    return int(given)


def _endpoint(handle: Handler, is_save: bool = False) -> Callable[[Request], Awaitable[Response]]:
    """Requests about one game take turns."""

    async def endpoint(request: Request) -> Response:
        body, state = await _body(request, is_save), request.app.state
        turn = asyncio.Lock()
        if "name" in request.path_params:
            turn = state.turns.setdefault(request.path_params["name"], turn)
        async with turn:
            answer = await run_in_threadpool(handle, state.games, request, body)
        return await run_in_threadpool(lambda: response(answer.work() if isinstance(answer, _Later) else answer))

    return endpoint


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


def _in_game(handle: Callable[[OpenGame, Request, bytes], object]) -> Handler:
    """For the game in the address. An identity or a stamp there must still be its own."""

    def handler(games: OpenGames, request: Request, body: bytes) -> object:
        asked = request.query_params
        with games.opened(request.path_params["name"], asked.get("game")) as game, game.session.blamed():
            if "stamp" in asked and asked["stamp"] != game.session.stamp:
                raise Stale("The game has moved on. Here is how it stands.")
            return handle(game, request, body)

    return handler


def _act(game: OpenGame, request: Request, body: bytes) -> object:
    session, action, known = game.session, _read(body, Action), _number(request, "known")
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
    return Response(beside.report(game.session), headers=attached, media_type="text/html")


def _play_on(game: OpenGame, request: Request, body: bytes) -> object:
    asked = _read(body, _PlayingOn)
    return coaching.play_on(request.app.state.games, game.session, asked.side, asked.number)


def _look(what: str, show: Callable[[Session, Request], object]) -> Route:
    return Route(f"/api/games/{{name}}/{what}", _endpoint(_in_game(lambda game, asked, _: show(game.session, asked))))


def application(games: OpenGames, is_running: Callable[[], bool]) -> Starlette:
    game, post = "/api/games/{name}", ["POST"]
    routes = [
        Route("/api/catalogue", _endpoint(lambda games, *_: setups.catalogue(games))),
        Route(
            "/api/preview", _endpoint(lambda games, _, body: setups.preview(games, _read(body, Setup))), methods=post
        ),
        Route("/api/games", _endpoint(_start), methods=post),
        Route("/api/saves", _endpoint(_saves)),
        Route("/api/saves", _endpoint(_upload, is_save=True), methods=post),
        Route(f"{game}/rename", _endpoint(_rename), methods=post),
        Route(f"{game}/delete", _endpoint(_delete), methods=post),
        Route(f"{game}/act", _endpoint(_in_game(_act)), methods=post),
        Route(f"{game}/play-on", _endpoint(_in_game(_play_on)), methods=post),
        Route(f"{game}/save", _endpoint(_in_game(_download))),
        Route(f"{game}/board", _endpoint(_in_game(lambda game, *_: showing.board(game)))),
        Route(f"{game}/state", _endpoint(_in_game(lambda game, *_: showing.state(game)))),
        Route(f"{game}/report", _endpoint(_in_game(_report))),
        _look("beside", lambda session, _: beside.choices(session) | {"most_bytes": MOST_FILE_BYTES}),
        _look("stamp", lambda session, _: session.stamp),
        _look("orders", lambda session, _: showing.orders(session)),
        _look("hint", lambda session, _: _Later(showing.hint(session, "", is_running))),
        _look("search", lambda session, _: _Later(showing.hint(session, SEARCH, is_running))),
        _look("chance", lambda session, _: _Later(coaching.chance(session))),
        _look("review", lambda session, asked: coaching.review(session, asked.query_params.get("side", ""))),
        _look("why", lambda session, asked: session.why_not(asked.query_params.get("unit", ""))),
        _look(
            "refusal",
            lambda session, asked: session.refusal(asked.query_params.get("place", ""), asked.query_params.get("unit")),
        ),
        _look("point", lambda session, asked: showing.point(session, asked.query_params.get("id", ""))),
        _look(
            "frames", lambda session, asked: showing.frames(session, _number(asked, "start"), _number(asked, "count"))
        ),
    ]
    app = site("index.html", routes)
    app.state.games, app.state.turns = games, WeakValueDictionary()
    return app
