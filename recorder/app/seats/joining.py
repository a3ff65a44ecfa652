"""The one link on which players claim a character, or make one."""

from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256

from msgspec import Struct

from recorder.app.following import Follower, Sight
from recorder.app.seats.keys import SeatKeys, lasting_names
from recorder.campaign.parsed_line import ParsedLine, rehearse
from recorder.games.making import words_of_edits
from recorder.language.words import in_quotes
from rules import limits
from rules.core.base import Id, Intent
from rules.core.fields import Edit
from rules.core.sheets import AddCharacter, SetFields
from rules.errors import NotUnderstood, Refusal
from rules.names import words_in

MOST_CLAIMS = 12


class Claim(Struct, frozen=True):
    id: str
    """The phone's own mark, by which it gets the same seat if it asks again."""
    who: str = ""
    """The id of the character, if it is one who exists."""
    name: str = ""
    player: str = ""


def unclaimed(sight: Sight, keys: SeatKeys) -> dict[Id, str]:
    cast = sight.players.state.cast()
    claims, lasting = keys.claims(), lasting_names(sight.history, cast)
    return {who: sheet.name for who, sheet in cast.items() if lasting[who] not in claims}


def join(follower: Follower, keys: SeatKeys, claim: Claim) -> Id:
    """The character whose seat this phone gets. Each can be claimed once while the link is open."""
    sight, mark = follower.look(), sha256(claim.id.encode(errors="replace")).hexdigest()
    claims, lasting = keys.claims(), lasting_names(sight.history, sight.players.state.cast())
    if earlier := [who for who, name in lasting.items() if claims.get(name) == mark]:
        return earlier[0]
    if len(claims) >= MOST_CLAIMS:
        raise Refusal(f"This link has seated {MOST_CLAIMS} players already.", "Ask the GM.")
    player = " ".join(claim.player.split())[: limits.NAME_LENGTH]
    if not claim.who:
        who = _added(follower, sight, " ".join(claim.name.split()), player)
    elif (who := Id(claim.who)) not in unclaimed(sight, keys):
        raise Refusal("Someone has claimed that character.", "Choose another, or ask the GM.")
    elif player and not sight.players.state.character(who).player:
        edits = (Edit("player", player),)
        _record(follower, SetFields(who, edits), "set", sight.players.names[who], edits)
    keys.claim(lasting_names(follower.look().history, [who])[who], mark)
    return who


def _added(follower: Follower, sight: Sight, name: str, player: str) -> Id:
    if not name:
        raise Refusal("Give your character a name.")
    edits = (Edit("player", player),) if player else ()
    # A clash with a secret name must read just as one with a public name does.
    if all(words_in(name) != words_in(one) for one in sight.players.names.values()):
        with suppress(Refusal, NotUnderstood):
            return _record(follower, AddCharacter(name, edits), "add", name, edits)
    raise Refusal("That name cannot be used.", "Choose another.")


def _record(
    follower: Follower, intent: Intent, command: str, name: str, edits: Sequence[Edit]
) -> Id:
    said = f"{command} {in_quotes(name)} {words_of_edits(edits)}".strip()
    line, campaign = ParsedLine(intent=intent, said=said), follower.handle.file
    with campaign.writing():
        who = next(rehearse(intent, campaign.state).events[0].ids())
        with campaign.signed(who, ""):  # It is the player's, so the GM's bare `undo` asks first.
            campaign.record(lambda _: line)
    return who
