"""The routes that only read: the shared page's, and the same for each seat."""

from collections.abc import AsyncIterator
from functools import partial

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp

from exports.live import LiveView, assets
from recorder.app.seats.keys import GM
from recorder.web.feed import Feed
from recorder.web.guard import Guard, refusal
from recorder.web.limits import Streams
from recorder.web.listener import Listener
from recorder.web.seat_routes import seat_routes
from recorder.web.seats import Seats
from rules.errors import Problem

_KEEP = {"cache-control": "private, max-age=86400"}
_AT_ONCE = {"x-accel-buffering": "no"}
"""Without this header, nginx would hold a stream back until its buffer is full."""
_NOT_FOUND = "There is no such page."


def application(feed: Feed, listener: Listener) -> ASGIApp:
    seats = Seats(feed, listener.links.seats_at) if listener.links.seats_at else None
    streams = Streams()

    async def view_for(request: Request) -> LiveView:
        seat = request.scope.get("seat")
        return await seats.view_of(seat) if seats and seat else feed.view

    async def page(request: Request) -> Response:
        seat, paused = request.scope.get("seat"), bool(feed.trouble)
        if not (seats and seat):
            return HTMLResponse(feed.view.page(paused=paused))
        await feed.refresh()
        # Send no secrets yet: a chat program may fetch the link for a preview, but runs no script.
        if seat == GM:
            return HTMLResponse(feed.view.page(seat="gm", paused=paused))
        return HTMLResponse(feed.view.page(await seats.board_of(seat), "player", paused=paused))

    async def events(request: Request) -> Response:
        seat, key = request.scope.get("seat", ""), request.scope["key"]
        streams.check_room(seat)

        async def stream() -> AsyncIterator[bytes]:
            if seats and seat:
                messages = feed.events(
                    partial(seats.holds, seat, key), partial(seats.board_of, seat)
                )
            else:
                messages = feed.events(lambda: listener.key == key, feed.shared_board)
            with streams.holding(seat):
                async for message in messages:
                    yield message

        content = stream() if request.method == "GET" else iter(())
        return StreamingResponse(content, headers=_AT_ONCE, media_type="text/event-stream")

    async def recap(request: Request) -> Response:
        text, view = request.path_params["session"], await view_for(request)
        session = int(text) if text.isdecimal() and len(text) < 9 else 0
        try:
            html = await run_in_threadpool(view.recap, session, feed.own_templates)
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
        Route("/recap/{session}", recap),
        Route("/portrait/{name}", portrait),
        Route("/static/{name}", _asset),
    ]
    seated = (seats, _app_of([*routes, *seat_routes(feed, seats)])) if seats else None
    return Guard(feed, listener, _app_of(routes), seated)


async def _asset(request: Request) -> Response:
    found = assets().get(request.path_params["name"])
    if found is None:
        raise HTTPException(404)
    is_font = found.media_type.startswith("font/")
    return Response(found.content, media_type=found.media_type, headers=_KEEP if is_font else {})


def _app_of(routes: list[Route]) -> Starlette:
    app = Starlette(routes=routes, exception_handlers={HTTPException: _refused})
    app.router.redirect_slashes = False  # A redirect would drop the key.
    return app


async def _refused(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    way_back = "../" * (request.scope["path"].count("/") - 1) or "./"
    text = _NOT_FOUND if error.detail == "Not Found" else error.detail
    response = refusal(request.scope, error.status_code, text, way_back)
    response.headers.update(error.headers or {})
    return response
