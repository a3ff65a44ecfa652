"""The table in its channel: who is who, and what the channel should show. Use it on one thread."""

from collections.abc import Callable
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from recorder.app.channel.binding import Binding, BindingFile
from recorder.app.channel.ledger import Ledger
from recorder.app.channel.messages import Message, as_text
from recorder.app.channel.posts import Posts
from recorder.app.channel.pressing import Buttons
from recorder.app.channel.showing import Showing, Wanted
from recorder.app.following import Follower, Sight
from recorder.app.seats.keys import GM, lasting_names, seated
from rules import names
from rules.core.base import Id
from rules.errors import Forbidden, Refusal


class Member(Struct, frozen=True):
    """Who sent something, and from where."""

    id: int
    channel: int


class Shown(Struct, frozen=True):
    """What the channel should have, as of `sight`."""

    sight: Sight
    binding: Binding
    ledger: Ledger
    messages: dict[str, Wanted]


class ChannelTable:
    def __init__(self, campaign: Path, report: Callable[[str], None]) -> None:
        self.follower, self._file = Follower(campaign, report), BindingFile(campaign)
        self.buttons, self._binding = Buttons(self.follower), Binding()
        self._kept: tuple[Ledger, Posts] | None = None
        self._showing = Showing()
        self._shown: Shown | None = None

    def look(self) -> Sight:
        sight = self.follower.look()
        if sight.founding != self._binding.founding:
            self._binding, self._kept = self._file.read(sight.founding), None
        return sight

    def seat_of(self, member: Member) -> Id:
        sight = self.look()
        seats = self._binding.seats(sight)
        if not self._binding.channel:
            raise Forbidden("This table has no GM yet.", "The GM starts with /gm.")
        if member.channel != self._binding.channel:
            raise Forbidden("This is not the table's channel.")
        if member.id not in seats:
            raise Forbidden(
                "You have no character at this table.", "The GM gives one with /player."
            )
        return seats[member.id]

    def bind(self, member: Member, code: str) -> Message:
        sight, old = self.look(), self._binding
        if not old.takes(code):
            raise Forbidden("That is not the code.", "crewlog shows it in the GM's terminal.")
        if member.channel != old.channel:
            ledger = Ledger(self.follower.path, sight.founding, member.channel)
            ledger.start_after(beat.line_id for beat in sight.players.timeline)
            self._kept = None
        self._binding = self._file.keep(replace(old, code="", channel=member.channel, gm=member.id))
        return Message(
            "You are the GM, and this is the table's channel. Give each member a character with"
            " `/player`. `/do` takes any line, and only you see its answer."
        )

    def give(self, giver: Id, member: int, character: str) -> Message:
        """With no character, the member's seat is taken away."""
        if giver != GM:
            raise Forbidden("Only the GM gives out characters.")
        if member == self._binding.gm:
            raise Refusal("The GM can act for every character already.")
        sight, members = self.look(), dict(self._binding.members)
        members.pop(member, None)
        told = "has no character now"
        if character:
            listed = seated(sight.players.state)
            who = names.find(character, ((name, who) for who, name in listed.items()), "character")
            members[member] = lasting_names(sight.history, [who])[who]
            told = f"plays {as_text(listed[who])}"
        self._binding = self._file.keep(replace(self._binding, members=members))
        return Message(f"<@{member}> {told}.")

    def shown(self) -> Shown | None:
        """None until a channel is bound. It is the same object until something changes."""
        sight, binding, old = self.look(), self._binding, self._shown
        if not binding.channel:
            return None
        if not (old and old.sight is sight and old.binding is binding):
            if not self._kept:
                ledger = Ledger(self.follower.path, sight.founding, binding.channel)
                self._kept = ledger, Posts(ledger.earlier, self.follower.own_templates)
            ledger, posts = self._kept
            with self.follower.handle.blaming_damage():
                seats = set(binding.seats(sight).values())
                messages = self._showing.wanted(sight, posts.of(sight.players), seats)
            self._shown = Shown(sight, binding, ledger, messages)
        return self._shown
