"""The seats of a running server: whose a key is, each one's board, and carrying out their taps."""

from collections.abc import Mapping
from hmac import compare_digest

from msgspec.structs import replace

from exports.live import LiveView
from recorder.app.following import Sight
from recorder.app.seats.joining import Claim, join, unclaimed
from recorder.app.seats.keys import GM, JOIN, SeatKeys, lasting_names, path_of, seated
from recorder.app.seats.panes import Asked, pane
from recorder.app.seats.replies import Reply, reply_to
from recorder.app.seats.taps import Tap, Upload, carry_out, digest_of_id, mark_of, repeated
from recorder.app.seats.views import seat_view
from recorder.web.feed import Feed
from recorder.web.replies import CANCELLED, Replies
from rules.core.base import Id
from rules.errors import Problem, Refusal


def _seats_in(sight: Sight) -> dict[Id, str]:
    return lasting_names(sight.history, [GM, *seated(sight.players.state)])


class Seats:
    """The server's seats. Making one raises Problem if the keys cannot be saved."""

    def __init__(self, feed: Feed, address: str) -> None:
        self._feed, self._address = feed, address
        self._keys = SeatKeys(feed.follower.path)
        self._replies = Replies(feed.follower.path)
        self._boards: dict[Id, tuple[object, str]] = {}
        self.links()
        self._keys.keep_address(address)

    def seat_of(self, key: str) -> Id | None:
        sight = self._feed.sight
        try:
            return self._keys.seat_of(key, sight.founding, _seats_in(sight))
        except Problem:
            return None

    def holds(self, seat: Id, key: str) -> bool:
        """Whether the key is still this seat's.

        Streams ask often, so only one key is worked out.
        """
        sight = self._feed.sight
        if seat != GM and seat not in seated(sight.players.state):
            return False
        try:
            own = lasting_names(sight.history, [seat])
            return self._keys.seat_of(key, sight.founding, own) == seat
        except Problem:
            return False

    def links(self) -> dict[Id, str]:
        """The link of each player's seat, and the one for joining if that is open."""
        sight = self._feed.sight
        keys = self._keys.keys_of(sight.founding, _seats_in(sight))
        links = {who: self._address + path_of(key) for who, key in keys.items() if who != GM}
        joining = self._keys.joining_key(sight.founding)
        return links | ({JOIN: self._address + path_of(joining, JOIN)} if joining else {})

    def admits_to_join(self, key: str) -> bool:
        try:
            own = self._keys.joining_key(self._feed.sight.founding)
        except Problem:
            return False
        return bool(own) and compare_digest(key.encode(errors="replace"), own.encode())

    def unclaimed(self) -> dict[Id, str]:
        return unclaimed(self._feed.sight, self._keys)

    async def join(self, key: str, claim: Claim) -> str:
        """The path of the seat that is claimed."""

        def seat() -> str:
            if not self.admits_to_join(key):
                raise Refusal("This link has been closed.", "Ask the GM.")
            follower = self._feed.follower
            who, sight = join(follower, self._keys, claim), follower.look()
            lasting = lasting_names(sight.history, [who])
            return path_of(self._keys.keys_of(sight.founding, lasting)[who])

        try:
            return await self._feed.work(seat)
        finally:
            self._feed.nudge()

    def _key_of_the_gm(self) -> str:
        return self._keys.keys_of(self._feed.sight.founding, {GM: GM})[GM]

    async def view_of(self, seat: Id) -> LiveView:
        sight = self._feed.sight
        return await self._feed.work(lambda: sight.gm_view) if seat == GM else sight.view

    async def board_of(self, seat: Id) -> str:
        """A seat's board. It is rendered once for each change, and only if the seat is open."""
        sight = self._feed.sight

        def kept() -> str:
            made_from, board = self._boards.get(seat, (None, ""))
            return board if made_from is sight else ""

        def render() -> str:
            board = kept() or _board(sight, seat)
            self._boards[seat] = sight, board
            return board

        return kept() or await self._feed.work(render)

    async def pane(self, name: str, query: Mapping[str, str]) -> str:
        """The HTML of one of the GM's panes."""
        sight, links = self._feed.sight, self.links()

        def render() -> str:
            made = pane(name, Asked(self._feed.follower.handle.file, sight, links, query))
            return sight.gm_view.render("live/pane.html.j2", pane=made)

        return await self._feed.work(render)

    async def cancel(self, seat: Id, id: str) -> Reply:
        """See to it that a tap is never recorded. If it has been already, its reply says so."""
        digest = digest_of_id(seat, id, self._feed.sight.founding)

        def reply() -> Reply:
            if earlier := self._replies.get(digest):
                return earlier if earlier.entry else CANCELLED
            if recorded := repeated(self._feed.follower, digest):
                return reply_to(recorded, is_gm=seat == GM)
            self._replies.keep(digest, CANCELLED)
            return CANCELLED

        return await self._feed.work(reply)

    async def take(self, seat: Id, tap: Tap | Upload) -> Reply:
        mark = mark_of(seat, tap, self._feed.sight.founding)

        def reply() -> Reply:
            if earlier := self._replies.get(mark):
                return earlier
            key = self._key_of_the_gm() if seat == GM else ""
            made = reply_to(carry_out(self._feed.follower, seat, tap, mark), is_gm=seat == GM)
            if mark:
                self._replies.keep(mark, made)
            renewed = self._key_of_the_gm() if seat == GM else ""
            return made if renewed == key else replace(made, moves_to=f"../{renewed}/")

        try:
            return await self._feed.work(reply)
        finally:
            self._feed.nudge()


def _board(sight: Sight, seat: Id) -> str:
    if seat == GM:
        return sight.gm_view.board_of(seat_view(sight, GM))
    is_there = seat in seated(sight.players.state)
    return sight.view.board_of(seat_view(sight, seat) if is_there else None)
