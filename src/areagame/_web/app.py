"""The server's addresses. Requests take their turns at a game, and bots think in threads, so no other game waits."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from importlib.resources import files
from pathlib import PurePosixPath
from typing import TypeVar
from urllib.parse import quote
from weakref import WeakValueDictionary

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from areagame._content.files import plain_data
from areagame._content.typed import structure
from areagame._engine.plugins import blamed_on
from areagame._model.errors import AreagameError
from areagame._web import setups, showing
from areagame._web.guard import Guard
from areagame._web.setups import Setup, Upload
from areagame._web.shelf import Missing, Shelf
from areagame._web.table import Action, Table

T = TypeVar("T")

MOST_BYTES = 8_000_000
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class _TooLarge(AreagameError):
    pass


class _Stale(AreagameError):
    pass


_STATUSES: dict[type, int] = {Missing: 404, _Stale: 409, _TooLarge: 413}


def _json(data: object, status: int = 200) -> Response:
    return Response(json.dumps(data, separators=(",", ":")), status, media_type="application/json")


async def _refuse(request: Request, error: Exception) -> Response:
    return _json({"error": str(error)}, _STATUSES.get(type(error), 400))


async def _body(request: Request, kind: type[T]) -> T:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MOST_BYTES:
            raise _TooLarge(f"That is too large: the limit is {MOST_BYTES * 3 // 4_000_000} MB.")
    try:
        data = json.loads(body)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise AreagameError("The request is not a JSON object.")
    found: T = structure(plain_data(data, "the request"), kind, {})
    return found


def _number(request: Request, name: str) -> int:
    given = request.query_params.get(name, "0")
    if not (given.isascii() and given.isdecimal() and len(given) < 10):
        raise AreagameError(f'{name} is a count, not "{given[:20]}".')
    return int(given)


def _shelf(request: Request) -> Shelf:
    shelf: Shelf = request.app.state.shelf
    return shelf


@asynccontextmanager
async def _table(request: Request) -> AsyncIterator[Table]:
    """The game in the address, once the requests before have done with it. A stamp there must still be its own."""
    name = request.path_params["name"]
    turn = request.app.state.turns.setdefault(name, asyncio.Lock())
    async with turn:
        table = _shelf(request).table(name)
        if request.query_params.get("stamp", table.stamp) != table.stamp:
            raise _Stale("The game has moved on. Here is how it stands.")
        yield table


async def _page(request: Request) -> Response:
    name = request.path_params.get("file", "index.html")
    file = next((each for each in files(__package__).joinpath("static").iterdir() if each.name == name), None)
    if file is None:
        raise Missing("There is no such page.")
    return Response(file.read_bytes(), media_type=_TYPES.get(PurePosixPath(name).suffix))


async def _catalogue(request: Request) -> Response:
    return _json(setups.catalogue(_shelf(request)))


async def _preview(request: Request) -> Response:
    return _json(setups.preview(_shelf(request), await _body(request, Setup)))


async def _start(request: Request) -> Response:
    shelf = _shelf(request)
    table = setups.started(shelf, await _body(request, Setup))
    if table.people:
        await run_in_threadpool(table.act, Action("", "go-on"))
    return _json({"name": shelf.add(table)})


async def _upload(request: Request) -> Response:
    shelf = _shelf(request)
    return _json({"name": shelf.add(setups.uploaded(shelf, await _body(request, Upload)))})


async def _act(request: Request) -> Response:
    action, known = await _body(request, Action), _number(request, "known")
    async with _table(request) as table:
        if action.stamp != table.stamp:
            raise _Stale("The game had moved on, so that click was not taken. Here is how it stands.")
        reader = table.reader
        news = await run_in_threadpool(table.act, action)
        _shelf(request).keep(request.path_params["name"], table)
        with blamed_on(table.rules.id, "to show the position"):
            return _json(showing.state(table, known if table.reader == reader else 0, news))


async def _search(request: Request) -> Response:
    async with _table(request) as table:
        view = table.view_apart()
    with blamed_on(table.rules.id, "in an imagined game"):
        return _json(await run_in_threadpool(showing.searched_hint, view))


async def _download(request: Request) -> Response:
    attached = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(request.path_params['name'])}.toml"}
    async with _table(request) as table:
        return Response(_shelf(request).text(table), headers=attached, media_type="application/toml")


def _look(path: str, show: Callable[[Table, Request], object]) -> Route:
    """An address that shows something of a game."""

    async def endpoint(request: Request) -> Response:
        async with _table(request) as table:
            with blamed_on(table.rules.id, "to show the position"):
                return _json(show(table, request))

    return Route(f"/api/games/{{name}}{path}", endpoint)


def application(shelf: Shelf) -> Starlette:
    routes = [
        Route("/", _page),
        Route("/static/{file}", _page),
        Route("/api/catalogue", _catalogue),
        Route("/api/preview", _preview, methods=["POST"]),
        Route("/api/games", _start, methods=["POST"]),
        Route("/api/saves", _upload, methods=["POST"]),
        Route("/api/games/{name}/act", _act, methods=["POST"]),
        Route("/api/games/{name}/save", _download),
        Route("/api/games/{name}/search", _search),
        _look("/board", lambda table, _: showing.board(table)),
        _look("/state", lambda table, _: showing.state(table)),
        _look("/stamp", lambda table, _: table.stamp),
        _look("/orders", lambda table, _: showing.orders(table)),
        _look("/hint", lambda table, _: showing.hint(table)),
        _look("/why", lambda table, asked: showing.why_not(table, asked.query_params.get("unit", ""))),
        _look("/point", lambda table, asked: showing.point(table, asked.query_params.get("id", ""))),
        _look("/frames", lambda table, asked: showing.frames(table, _number(asked, "start"), _number(asked, "count"))),
    ]
    app = Starlette(routes=routes, middleware=[Middleware(Guard)], exception_handlers={AreagameError: _refuse})
    app.state.shelf, app.state.turns = shelf, WeakValueDictionary()
    return app
