"""The routes that only read: the shared page's, and the same for each seat."""

from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from functools import partial

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp

from exports.live import LiveView, assets
from recorder.app.seats.keys import GM
from recorder.web.changes import Versions
from recorder.web.feed import Board, Feed
from recorder.web.guard import Guard, Seated, refusal
from recorder.web.join_routes import join_routes
from recorder.web.limits import Streams
from recorder.web.listener import Listener
from recorder.web.seat_routes import seat_routes
from recorder.web.seats import Seats
from rules.errors import Problem

_KEEP = {"cache-control": "private, max-age=86400"}
_AT_ONCE = {"x-accel-buffering": "no"}
"""Without this header, nginx would hold a stream back until its buffer is full."""
_AS_AN_APP = {
    "start_url": "./",
    "display": "standalone",
    "background_color": "#0e1116",
    "icons": [{"src": "static/icon.png", "sizes": "512x512", "type": "image/png"}],
}
_NOT_FOUND = "There is no such page."


def application(feed: Feed, listener: Listener) -> ASGIApp:
    seats = Seats(feed, listener.links.seats_at) if listener.links.seats_at else None
    streams = Streams()
    versions: defaultdict[str, Versions] = defaultdict(Versions)

    async def view_for(request: Request) -> LiveView:
        seat = request.scope.get("seat")
        return await seats.view_of(seat) if seats and seat else feed.view

    async def page(request: Request) -> Response:
        seat, paused = request.scope.get("seat"), bool(feed.trouble)
        if not (seats and seat):
            return HTMLResponse(feed.view.page(await feed.shared_board(), paused=paused))
        await feed.refresh()
        # Send no secrets yet: a chat program may fetch the link for a preview, but runs no script.
        if seat == GM:
            return HTMLResponse(feed.view.page("", "gm", paused=paused))
        return HTMLResponse(feed.view.page(await seats.board_of(seat), "player", paused=paused))

    def following(request: Request) -> tuple[Callable[[], bool], Board, Versions, str]:
        seat, key = request.scope.get("seat", ""), request.scope["key"]
        sent = versions[seat], request.query_params.get("since", "")
        streams.check_room(seat)
        if seats and seat:
            return partial(seats.holds, seat, key), partial(seats.board_of, seat), *sent
        return lambda: listener.key == key, feed.shared_board, *sent

    async def events(request: Request) -> Response:
        messages = feed.events(*following(request))

        async def stream() -> AsyncIterator[bytes]:
            with streams.holding(request.scope.get("seat", "")):
                async for message in messages:
                    yield message

        content = stream() if request.method == "GET" else iter(())
        return StreamingResponse(content, headers=_AT_ONCE, media_type="text/event-stream")

    async def changes(request: Request) -> Response:
        """What has changed on the board. With `wait`, the answer comes once something has."""
        admitted, board, sent, since = following(request)
        message = None
        if "wait" in request.query_params or feed.trouble:
            with streams.holding(request.scope.get("seat", "")):
                waits_for = since if "wait" in request.query_params else ""
                message = await feed.next_board(admitted, board, sent, waits_for)
        else:
            message = sent.message(await board(), since)
        if not admitted():
            raise HTTPException(404, "This link is out of date.")
        return Response(message or b"{}", media_type="application/json")

    async def notebook(request: Request) -> Response:
        return HTMLResponse(await feed.work(feed.view.whole_notebook))

    async def manifest(request: Request) -> Response:
        """What a phone needs to put the page on its home screen."""
        name, seat = feed.sight.players.state.name, request.scope.get("seat", GM)
        short = name if seat == GM else feed.sight.players.names[seat]
        described = {"name": name, "short_name": short, **_AS_AN_APP}
        return JSONResponse(described, media_type="application/manifest+json")

    async def recap(request: Request) -> Response:
        text, view = request.path_params["session"], await view_for(request)
        session = int(text) if text.isdecimal() and len(text) < 9 else 0
        try:
            html = await run_in_threadpool(view.recap, session, feed.follower.own_templates)
        except Problem:
            raise HTTPException(
                500, "It cannot be made: `crewlog recap` tells the GM why."
            ) from None
        if html is None:
            raise HTTPException(404, "No session of that number has ended.")
        return HTMLResponse(html)

    async def portrait(request: Request) -> Response:
        image = (await view_for(request)).portraits.get(request.path_params["name"])
        if image is None:
            raise HTTPException(404)
        return Response(image, media_type="image/jpeg", headers=_KEEP)

    routes = [
        Route("/", page),
        Route("/events", events),
        Route("/changes", changes),
        Route("/notebook", notebook),
        Route("/manifest", manifest),
        Route("/recap/{session}", recap),
        Route("/portrait/{name}", portrait),
        static := Route("/static/{name}", _asset),
    ]
    seated = None
    if seats:
        joining = _app_of([static, *join_routes(feed, seats)])
        seated = Seated(seats, _app_of([*routes, *seat_routes(feed, seats)]), joining)
    return Guard(feed, listener, _app_of(routes), seated)


async def _asset(request: Request) -> Response:
    found = assets().get(request.path_params["name"])
    if found is None:
        raise HTTPException(404)
    is_font = found.media_type.startswith("font/")
    return Response(found.content, media_type=found.media_type, headers=_KEEP if is_font else {})


def _app_of(routes: list[Route]) -> Starlette:
    compressing = [Middleware(GZipMiddleware, compresslevel=5)]
    app = Starlette(
        routes=routes, middleware=compressing, exception_handlers={HTTPException: _refused}
    )
    app.router.redirect_slashes = False  # A redirect would drop the key.
    return app


async def _refused(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    way_back = "../" * (request.scope["path"].count("/") - 1) or "./"
    text = _NOT_FOUND if error.detail == "Not Found" else error.detail
    response = refusal(request.scope, error.status_code, text, way_back)
    response.headers.update(error.headers or {})
    return response
