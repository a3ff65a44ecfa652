"""The routes that only a seat has."""

import asyncio
import io
from functools import partial
from urllib.parse import quote

import msgspec
import segno
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from recorder.app.seats.downloads import NoSuchDocument, backup, document
from recorder.app.seats.keys import GM
from recorder.app.seats.replies import Reply
from recorder.app.seats.taps import Tap, uploaded
from recorder.app.seats.typing_aids import aid_for
from recorder.web import limits
from recorder.web.changes import Versions
from recorder.web.feed import Feed
from recorder.web.limits import Allowance, body_of
from recorder.web.seats import Seats
from rules.core.base import Id
from rules.errors import Problem, Refusal

_LONGEST_ID = 200
_MEDIA_TYPES = {"pdf": "application/pdf", "html": "text/html", "bak": "application/octet-stream"}


class _Posted(msgspec.Struct):
    line: str
    id: str | int | None = None
    values: tuple[str, ...] = ()
    about: str = ""
    others: tuple[str, ...] | None = None


def seat_routes(feed: Feed, seats: Seats) -> list[Route]:
    lines_allowed = Allowance(limits.LINES_AT_ONCE, limits.LINES_A_SECOND)
    aids_allowed = Allowance(limits.AIDS_AT_ONCE, limits.AIDS_A_SECOND)
    slow_jobs_allowed = Allowance(limits.SLOW_JOBS_AT_ONCE, limits.SLOW_JOBS_A_SECOND)
    slow_job, panes = asyncio.Lock(), Versions()

    async def lines(request: Request) -> Response:
        lines_allowed.spend(seat := request.scope["seat"])
        tap = _tap_of(await _posted_in(request))
        if not seats.holds(seat, request.scope["key"]):  # The link was renewed during the upload.
            raise HTTPException(404, "This link is out of date.")
        return _as_json(await seats.take(seat, tap))

    async def aid(request: Request) -> Response:
        aids_allowed.spend(seat := request.scope["seat"])
        posted = await _posted_in(request)
        found = await feed.work(partial(aid_for, feed.sight, seat, _tap_of(posted), posted.others))
        return Response(msgspec.json.encode(found), media_type="application/json")

    async def cancel(request: Request) -> Response:
        lines_allowed.spend(seat := request.scope["seat"])
        return _as_json(await seats.cancel(seat, _tap_of(await _posted_in(request)).id))

    async def pane(request: Request) -> Response:
        aids_allowed.spend(_gm(request))
        query = request.query_params
        try:
            html = await seats.pane(request.path_params["name"], query)
        except Problem as problem:
            raise HTTPException(503, str(problem)) from None
        return Response(panes.message(html, query.get("since", "")), media_type="application/json")

    async def portrait(request: Request) -> Response:
        slow_jobs_allowed.spend(who := _player(request))
        picture = await body_of(request, limits.LARGEST_PICTURE)
        id = request.query_params.get("id", "")[:_LONGEST_ID]
        try:
            async with slow_job:
                upload = await run_in_threadpool(uploaded, picture, id)
        except Refusal as refusal:
            raise HTTPException(422, str(refusal)) from None
        return _as_json(await seats.take(who, upload))

    async def download(request: Request) -> Response:
        slow_jobs_allowed.spend(seat := request.scope["seat"])
        what, sight = request.path_params["what"], feed.sight
        try:
            async with slow_job:
                if what == "backup" and seat == GM:
                    name, content = await feed.work(lambda: backup(feed.follower.handle.file))
                else:
                    wanted = sight, seat, what, request.query_params, feed.follower.own_templates
                    name, content = await run_in_threadpool(document, *wanted)
        except NoSuchDocument:
            raise HTTPException(404) from None
        except Problem as problem:
            why = str(problem) if seat == GM else "It cannot be made just now. Tell the GM."
            raise HTTPException(500, why) from None
        saved_as = {"content-disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
        return Response(content, 200, saved_as, _MEDIA_TYPES[name.rpartition(".")[2]])

    async def code(request: Request) -> Response:
        _gm(request)
        if (link := seats.links().get(request.path_params["who"])) is None:
            raise HTTPException(404)
        segno.make_qr(link, error="l").save(drawing := io.BytesIO(), "svg", omitsize=True)
        return Response(drawing.getvalue(), media_type="image/svg+xml")

    return [
        Route("/lines", lines, methods=["POST"]),
        Route("/aid", aid, methods=["POST"]),
        Route("/portrait", portrait, methods=["POST"]),
        Route("/cancel", cancel, methods=["POST"]),
        Route("/pane/{name}", pane),
        Route("/download/{what}", download),
        Route("/code/{who}", code),
    ]


def _gm(request: Request) -> Id:
    if request.scope["seat"] != GM:
        raise HTTPException(404)
    return GM


def _player(request: Request) -> Id:
    seat: Id = request.scope["seat"]
    if seat == GM:
        raise HTTPException(404, "The GM has no sheet.")
    return seat


async def _posted_in(request: Request) -> _Posted:
    try:
        return msgspec.json.decode(await body_of(request, limits.LARGEST_LINE), type=_Posted)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise HTTPException(400, 'Send JSON, as in {"line": "note Hello", "id": "a1"}.') from None


def _tap_of(posted: _Posted) -> Tap:
    id = "" if posted.id is None else str(posted.id)
    if len(id) > _LONGEST_ID:
        raise HTTPException(400, f"An id has {_LONGEST_ID} characters at most.")
    return Tap(posted.line, id, posted.values, posted.about)


def _as_json(reply: Reply) -> Response:
    said = {key: part for key, part in msgspec.structs.asdict(reply).items() if key != "status"}
    return Response(msgspec.json.encode(said), reply.status, media_type="application/json")
