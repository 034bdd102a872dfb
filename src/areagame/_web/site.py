"""What the table and the map editor both serve: their pages, the user's images, JSON and refusals, behind the guard."""

import json
from collections.abc import Sequence
from importlib.resources import files
from pathlib import PurePosixPath
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from areagame._content.images import stored
from areagame._model.errors import AreagameError
from areagame._web.folder import Missing
from areagame._web.guard import Guard
from areagame._web.open_games import Gone

_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class _TooLarge(AreagameError):
    pass


class Stale(AreagameError):
    pass


_STATUSES: dict[type, int] = {Missing: 404, Stale: 409, Gone: 410, _TooLarge: 413}


def site(home: str, routes: Sequence[Route]) -> Starlette:
    """`home` is the path of its page under static."""
    common = [
        Route("/", lambda _: _static(home)),
        Route("/static/{path:path}", lambda request: _static(request.path_params["path"])),
        Route("/images/{file}", _image),
    ]
    return Starlette(
        routes=[*common, *routes], middleware=[Middleware(Guard)], exception_handlers={AreagameError: _refuse}
    )


def response(data: object, status: int = 200) -> Response:
    if isinstance(data, Response):
        return data
    return Response(json.dumps(data, separators=(",", ":")), status, media_type="application/json")


async def body_of(request: Request, most: int, limit: str) -> bytes:
    chunks, size = [], 0
    async for chunk in request.stream():
        chunks.append(chunk)
        if (size := size + len(chunk)) > most:
            raise _TooLarge(f"That is too large: the limit for {limit}.")
    return await run_in_threadpool(b"".join, chunks)


def json_in(body: bytes) -> dict[str, Any]:
    try:
        data = json.loads(body)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise AreagameError("The request is not a JSON object.")
    return data


async def _refuse(request: Request, error: Exception) -> Response:
    return response({"error": str(error)}, _STATUSES.get(type(error), 400))


def _static(path: str) -> Response:
    """Each name is looked for among those that are there, so no path leads elsewhere."""
    found = [files(__package__).joinpath("static")]
    for name in path.split("/"):
        found = [each for folder in found if folder.is_dir() for each in folder.iterdir() if each.name == name]
    if not found or not (file := found[0]).is_file():
        raise Missing("There is no such page.")
    return Response(file.read_bytes(), media_type=_TYPES.get(PurePosixPath(path).suffix))


def _image(request: Request) -> Response:
    if (file := stored(request.path_params["file"])) is None:
        raise Missing("There is no such image.")
    kept = {"Cache-Control": "private, max-age=31536000, immutable"}  # its name is its content
    return FileResponse(file, headers=kept, media_type=f"image/{file.suffix[1:]}")
