"""The routes of the link on which players claim a character, or make one."""

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from exports.live import joining_page
from recorder.app.seats.joining import Claim
from recorder.app.seats.keys import JOIN
from recorder.web import limits
from recorder.web.feed import Feed
from recorder.web.limits import Allowance, body_of
from recorder.web.seats import Seats
from rules.errors import Problem, Refusal

_SHORTEST_ID = 16


def join_routes(feed: Feed, seats: Seats) -> list[Route]:
    claims_allowed = Allowance(limits.CLAIMS_AT_ONCE, limits.CLAIMS_A_SECOND)

    async def page(request: Request) -> Response:
        await feed.refresh()
        return HTMLResponse(joining_page(feed.sight.players.state, seats.unclaimed()))

    async def claim(request: Request) -> Response:
        claims_allowed.spend(JOIN)
        try:
            wanted = msgspec.json.decode(await body_of(request, limits.LARGEST_LINE), type=Claim)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise HTTPException(400, 'Send JSON, with an "id", and a "who" or a "name".') from None
        if len(wanted.id) < _SHORTEST_ID:
            raise HTTPException(400, f"An id has {_SHORTEST_ID} random characters or more.")
        try:
            return JSONResponse({"seat": f"../..{await seats.join(request.scope['key'], wanted)}"})
        except Refusal as refusal:
            raise HTTPException(422, f"{refusal.message} {refusal.hint}".strip()) from None
        except Problem:
            raise HTTPException(503, "Nothing can be recorded just now. Ask the GM.") from None

    return [Route("/", page), Route("/claim", claim, methods=["POST"])]
