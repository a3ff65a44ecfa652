"""The seats' links."""

from typing import Annotated

from msgspec.structs import replace

from recorder.answers.seats import JoiningClosed, Seats
from recorder.app.commands.options import WantsJson
from recorder.app.outcome import Outcome, Request
from recorder.app.seats.keys import GM, JOIN, SeatKeys, lasting_names, path_of, seated
from recorder.campaign.history import edition_of
from recorder.language.command import command
from recorder.language.kinds import text
from recorder.language.parameters import argument
from recorder.language.suggestions import Suggestion, named
from rules import names
from rules.core.base import Id

_SEAT = text("WHO|gm", "seat").suggesting(
    lambda at: [*map(named, seated(at.state).values()), Suggestion(GM)]
)


@command("seats", "seats kira", "seats --json")
def seats(
    request: Request,
    who: Annotated[str, argument(_SEAT, "Show this one's link as a QR code.")] = "",
    as_json: WantsJson = False,
) -> Outcome:
    """List the link of each player's seat, and the GM's. `serve --seats` opens them."""
    table = _Table(request)
    if as_json or not who:
        return Outcome([table.listed().or_json(as_json)])
    return table.shown(table.seat_named(who))


@command("seats renew kira", "seats renew gm")
def seats_renew(request: Request, who: Annotated[str, argument(_SEAT)]) -> Outcome:
    """Give a seat a new link. The old one is shut out at once, by a running server too."""
    table = _Table(request)
    seat = table.seat_named(who)
    table.keys.renew(table.lasting[seat])
    return table.shown(seat, is_new=True)


@command("seats open")
def seats_open(request: Request) -> Outcome:
    """Open one link for the whole table, on which each player claims a character or makes one."""
    table = _Table(request)
    table.keys.open_joining()
    every = table.listed()
    link = every.address and every.address + every.join
    return Outcome([replace(every, gm="", players={})], link_to_scan=link)


@command("seats close")
def seats_close(request: Request) -> Outcome:
    """Close that link. The seats that were claimed on it stay."""
    _Table(request).keys.close_joining()
    return Outcome([JoiningClosed()])


class _Table:
    def __init__(self, request: Request) -> None:
        campaign = request.campaign
        self._founding = campaign.founding()
        history = campaign.history()
        self._names = seated(edition_of(history).state)
        self.lasting = lasting_names(history, [GM, *self._names])
        self.keys = SeatKeys(campaign.path)

    def seat_named(self, typed: str) -> Id:
        if typed.lower() == GM:
            return GM
        players = ((name, who) for who, name in self._names.items())
        return names.find(typed, players, "seat", "An NPC or a secret character has none.")

    def listed(self) -> Seats:
        keys = self.keys.keys_of(self._founding, self.lasting)
        players = {name: path_of(keys[who]) for who, name in self._names.items()}
        key = self.keys.joining_key(self._founding)
        return Seats(self.keys.address, path_of(keys[GM]), players, join=key and path_of(key, JOIN))

    def shown(self, seat: Id, *, is_new: bool = False) -> Outcome:
        every, name = self.listed(), self._names.get(seat, "")
        path = every.players.get(name, every.gm)
        one = replace(every, gm="" if name else path, players={name: path} if name else {}, join="")
        link = every.address and every.address + path
        return Outcome([replace(one, is_new=is_new)], link_to_scan=link)
