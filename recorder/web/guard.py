"""Who is let in, and what every response says. Nothing is served but through here."""

from hmac import compare_digest
from typing import NamedTuple

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from exports.live import error_page
from recorder.app.seats.keys import FOLDER, JOIN
from recorder.web.feed import Feed
from recorder.web.listener import Listener
from recorder.web.seats import Seats

_HEADERS = {
    # A recap is one file, with its styles and fonts inside it.
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; connect-src 'self'; img-src 'self' data:;"
        " style-src 'self' 'unsafe-inline'; font-src 'self' data:; manifest-src 'self';"
        " base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    # By this, a page tells our answers from those of a proxy that cannot reach us.
    "x-crewlog": "1",
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "x-robots-tag": "noindex",
    "cache-control": "no-store",
}
_SCAN_AGAIN = "This link is out of date, or not whole. Scan the GM's QR code again."


class Seated(NamedTuple):
    seats: Seats
    app: ASGIApp
    joining: ASGIApp


class Guard:
    """Checks each request, strips the key from its path, and puts `key` and `seat` in the scope."""

    def __init__(
        self, feed: Feed, listener: Listener, shared: ASGIApp, seated: Seated | None
    ) -> None:
        self._feed, self._listener, self._shared, self._seated = feed, listener, shared, seated

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        await (await self._app_for(scope))(scope, receive, send_with_headers)

    async def _app_for(self, scope: Scope) -> ASGIApp:
        headers, listener = Headers(scope=scope), self._listener
        host, origin = headers.get("host", ""), headers.get("origin")
        if not listener.admits(host):
            return refusal(scope, 400, "Open this page by the address that crewlog printed.")
        is_a_write = scope["method"] not in ("GET", "HEAD")
        if is_a_write and origin is not None and not listener.is_own_origin(origin, host):
            return refusal(scope, 403, "That came from another site's page.")
        # A proxy may leave the public address's own folders on the path.
        path = scope["path"].removeprefix(f"{listener.public.path}/").removeprefix("/")
        first, slash, rest = path.partition("/")
        if first == FOLDER and self._seated:
            seats, app, _ = self._seated
            key, slash, rest = rest.partition("/")
            if not (seat := seats.seat_of(key)):
                await self._feed.refresh()  # Their character may have joined a moment ago.
            if not (seat := seat or seats.seat_of(key)):
                return refusal(scope, 404, _SCAN_AGAIN)
            scope["seat"] = seat
        elif first == JOIN and self._seated:
            app, (key, slash, rest) = self._seated.joining, rest.partition("/")
            if not self._seated.seats.admits_to_join(key):
                return refusal(scope, 404, "This link is closed, or not whole. Ask the GM.")
        elif listener.room_key:
            app, key = self._shared, first
            if not compare_digest(key.encode(errors="replace"), listener.key.encode()):
                return refusal(scope, 404, _SCAN_AGAIN)
        elif first in (FOLDER, JOIN):
            return refusal(scope, 404, "The seats are not open. The GM opens them with --seats.")
        else:
            app, key, slash, rest = self._shared, "", "/", path
        scope.update(path=f"/{rest}", key=key)
        # A page's own links are relative, so its address must end in a slash.
        return app if slash else RedirectResponse(f"{key}/")


def refusal(scope: Scope, status: int, text: str, way_back: str = "") -> Response:
    """A page for a person who has followed a link, and JSON for a post."""
    if scope["method"] in ("GET", "HEAD"):
        return HTMLResponse(error_page(text, way_back), status)
    return JSONResponse({"text": text}, status)
