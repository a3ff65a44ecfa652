"""The page's routes. All of them are GET, and none touches the campaign file."""

from hmac import compare_digest

from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response, StreamingResponse
from starlette.routing import BaseRoute, Mount, Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from exports.live import assets
from recorder.web.feed import Feed
from recorder.web.listener import Listener
from rules.errors import Problem

_HEADERS = {
    # A recap is one file, with its styles and fonts inside it.
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; connect-src 'self'; img-src 'self' data:;"
        " style-src 'self' 'unsafe-inline'; font-src 'self' data:; base-uri 'none';"
        " form-action 'none'; frame-ancestors 'none'"
    ),
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "cache-control": "no-store",
}
_KEEP = {"cache-control": "private, max-age=86400"}


def application(feed: Feed, listener: Listener) -> ASGIApp:
    async def page(request: Request) -> Response:
        return HTMLResponse(feed.view.page(paused=bool(feed.trouble)))

    async def events(request: Request) -> Response:
        key = request.path_params.get("key", "")
        stream = feed.events(lambda: listener.key == key) if request.method == "GET" else iter(())
        return StreamingResponse(stream, media_type="text/event-stream")

    def recap(request: Request) -> Response:
        text = request.path_params["session"]
        try:
            html = feed.recap(int(text)) if text.isdecimal() and len(text) < 9 else None
        except Problem:
            raise HTTPException(
                500, "It cannot be made: `crewlog recap` tells the GM why."
            ) from None
        if html is None:
            raise HTTPException(404, "No session of that number has ended.")
        return HTMLResponse(html)

    async def portrait(request: Request) -> Response:
        image = feed.view.portraits.get(request.path_params["name"])
        if image is None:
            raise HTTPException(404)
        return Response(image, media_type="image/jpeg", headers=_KEEP)

    async def asset(request: Request) -> Response:
        found = assets().get(request.path_params["name"])
        if found is None:
            raise HTTPException(404)
        is_font = found.media_type.startswith("font/")
        return Response(
            found.content, media_type=found.media_type, headers=_KEEP if is_font else {}
        )

    routes: list[BaseRoute] = [
        Route("/", page),
        Route("/events", events),
        Route("/recap/{session}", recap),
        Route("/portrait/{name}", portrait),
        Route("/static/{name}", asset),
    ]
    root = Mount("/{key}" if listener.room_key else "/", routes=routes)
    return _guarded(Starlette(routes=[root]), listener)


def _guarded(app: ASGIApp, listener: Listener) -> ASGIApp:
    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        await (_refusal(scope, listener) or app)(scope, receive, send_with_headers)

    return guard


def _refusal(scope: Scope, listener: Listener) -> Response | None:
    if not listener.admits(Headers(scope=scope).get("host", "")):
        return PlainTextResponse("Open this page by the address that crewlog printed.", 400)
    given = scope["path"].removeprefix("/").partition("/")[0]
    if listener.room_key and not compare_digest(given.encode(), listener.key.encode()):
        return PlainTextResponse("This is not the whole link. Scan the GM's QR code.", 404)
    return None
