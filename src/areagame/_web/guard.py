"""Who may talk to the server: this machine's browser, on the server's own pages."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?", re.IGNORECASE)
_POSTED = ("application/json", "application/octet-stream")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def _refusal(scope: Scope) -> str | None:
    headers = Headers(scope=scope)
    host = headers.get("host", "")
    if not _OWN_HOST.fullmatch(host):  # a site that points its own name at 127.0.0.1 would pass the tests below
        return "This server answers only to the names 127.0.0.1 and localhost."
    is_link_to_page = scope["method"] == "GET" and scope["path"] == "/"
    is_foreign = headers.get("sec-fetch-site", "none") not in ("none", "same-origin") and not is_link_to_page
    if is_foreign or headers.get("origin", f"http://{host}") != f"http://{host}":
        return "This server answers only its own pages."
    if scope["method"] == "POST" and headers.get("content-type", "").partition(";")[0] not in _POSTED:
        return "This server takes only JSON and bare files, which another site's form cannot send."
    return None


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in _HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        refusal = _refusal(scope) if scope["type"] == "http" else None
        app = JSONResponse({"error": refusal}, 403) if refusal else self._app
        await app(scope, receive, send_marked)
