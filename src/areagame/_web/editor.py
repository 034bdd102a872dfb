"""The map editor's addresses. Each answers with the whole state of the draft."""

import asyncio
import re
from collections.abc import Callable
from pathlib import PurePosixPath

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from areagame._content.files import TYPED, plain_data
from areagame._content.images import MOST_BYTES, SUFFIXES
from areagame._maps.editing import showing
from areagame._maps.editing.draft import Draft
from areagame._maps.editing.merging import Renaming
from areagame._model.errors import AreagameError
from areagame._web.site import Stale, body_of, json_in, response, site


def _change(draft: Draft, request: Request, body: bytes) -> None:
    plain_data(json_in(body.replace(b"null", b"true")), "the change")  # a null takes a key away, and is no value
    asked = request.query_params
    renaming = Renaming(asked.get("group", ""), asked.get("old", ""), asked.get("id", ""))
    draft.change(json_in(body), asked.get("trim", ""), renaming)


def _picture(draft: Draft, request: Request, body: bytes) -> None:
    name = PurePosixPath(request.query_params.get("name", "").replace("\\", "/"))
    if name.suffix.casefold() not in SUFFIXES:
        raise AreagameError(f"{name.name[:80]}: a picture is a PNG, JPEG or WebP file, and its name ends so.")
    draft.use_picture(body, re.sub(r"[^\w.() -]", "-", name.stem)[:60].lstrip(". ").ljust(1, "-") + name.suffix)


def editor(draft: Draft) -> Starlette:
    turn = asyncio.Lock()

    def route(name: str, act: Callable[[Draft, Request, bytes], None], most: int = TYPED.size) -> Route:
        def answer(request: Request, body: bytes) -> Response:
            draft: Draft = request.app.state.draft
            if request.query_params.get("draft", draft.id) != draft.id:
                raise Stale(f"The editor at this address now has another file open, {draft.file.name}.")
            draft.follow_file()
            act(draft, request, body)
            return response(showing.state(draft))

        async def endpoint(request: Request) -> Response:
            body = await body_of(request, most, f"a {name} is {most // 1_000_000} MB")
            async with turn:
                return await run_in_threadpool(answer, request, body)

        return Route(f"/api/{name}", endpoint, methods=["POST"])

    routes = [
        route("look", lambda *_: None),
        route("change", _change),
        route("picture", _picture, MOST_BYTES),
        route("guess", lambda draft, *_: draft.guess_lines()),
        route("undo", lambda draft, *_: draft.undo()),
        route("redo", lambda draft, *_: draft.redo()),
        route("save", lambda draft, *_: draft.save()),
    ]
    app = site("editor/index.html", routes)
    app.state.draft = draft
    return app
