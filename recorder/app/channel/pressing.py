"""What a button does: it opens a menu or a form, or taps a seat's control."""

from contextlib import suppress

from msgspec.structs import replace

from recorder.app.channel.answering import to_a_tap
from recorder.app.channel.controls import control_for, going_on, key_of, kind_of, menu, stale
from recorder.app.channel.forms import Answers, Form, form_of, tap_of
from recorder.app.channel.messages import Button, Message, as_text, of_lines
from recorder.app.following import Follower
from recorder.app.seats import player_board
from recorder.app.seats.keys import GM
from recorder.app.seats.typing_aids import aid_for
from recorder.language.controls import Control
from rules.core.base import Id
from rules.errors import Forbidden, Refusal

_AGAIN = "Something changed while that form was open, so nothing was recorded."


class Buttons:
    def __init__(self, follower: Follower) -> None:
        self._follower = follower
        self._drafts: dict[Id, tuple[str, Answers]] = {}
        """Each seat's latest form that went out of date: its kind, and what was in it."""

    def pressed(self, seat: Id, button: Button, answers: Answers, id: str) -> Message | Form:
        """`answers` are those of the button's form, if that is what has been sent."""
        if button.seat not in ("", seat):
            raise Forbidden("That button is someone else's.")
        sight = self._follower.look()
        if button.does == "menu":
            return menu(sight, seat, button.key)
        panel, control = control_for(sight, seat, button.key)
        if key_of(control) != button.key:
            if not answers:
                raise stale()
            self._drafts[seat] = kind_of(control), answers
            return self._offering_again(seat, control)
        if button.does == "form":
            return self.form(seat, control)
        self._drafts.pop(seat, None)
        answer = to_a_tap(self._follower, seat, tap_of(control, seat, answers, id))
        more = going_on(self._follower.look(), seat, panel)
        text = of_lines([answer.text, more.text])
        return replace(answer, text=text, buttons=answer.buttons or more.buttons)

    def form(self, seat: Id, control: Control) -> Form:
        kind, draft = self._drafts.get(seat, ("", {}))
        return form_of(
            control, seat, self._foretold(seat, control), draft if kind == kind_of(control) else {}
        )

    def _foretold(self, seat: Id, control: Control) -> str:
        """The pool, the odds and the price, if nothing in the form is changed."""
        with suppress(Refusal):
            aid = aid_for(self._follower.look(), seat, tap_of(control, seat, {}, ""), ())
            return " · ".join(filter(None, (aid.pool, *aid.price, *aid.odds)))
        return ""

    def _offering_again(self, seat: Id, control: Control) -> Message:
        rows = () if seat == GM else player_board.questions(self._follower.look(), seat)
        news = (f"- {as_text(row.label)}" for row in rows if not row.controls)
        again = Button("Open it again, as you left it", "form", seat, key_of(control))
        return Message(of_lines([_AGAIN, *news]), [again])
