"""Contacts and weapons."""

from collections.abc import Iterator
from operator import add
from typing import Annotated, get_args

from msgspec.structs import replace

from recorder.games.pbta.commands.damage import expression_at
from recorder.games.pbta.kinds import CONTACT, WEAPON, PbtaContext, PbtaScan
from recorder.language import names
from recorder.language.command import Button, Values, play_command
from recorder.language.controls import (
    Control,
    Input,
    Row,
    needed_text,
)
from recorder.language.kinds import CHARACTER, NAME, Who, number, term
from recorder.language.known import Match
from recorder.language.names import written
from recorder.language.ownership import (
    check_own,
    own,
)
from recorder.language.parameters import Kind, argument, option, switch
from recorder.language.sticking import refuse_name
from recorder.language.suggestions import plain
from recorder.language.words import in_quotes
from rules.core.base import Id, Intent
from rules.core.together import together
from rules.errors import Refusal
from rules.names import matches
from rules.pbta.contacts import AddContact, ChangeContact, Standing
from rules.pbta.kit import FailWeapon, Reload
from rules.pbta.state import PbtaState
from rules.pbta.weapons import Arm

_DETAILS = ("type", "range", "damage")
_LONGEST_WEAPON = 5

Details = tuple[tuple[str, str], ...]


def _detail_at(scan: PbtaScan, at: int) -> Match | None:
    """Match a detail: `damage=2d6`, `range far`, `close range`, or a bare `2d6` or `ranged`."""
    words, tokens = scan.words, scan.tokens
    if scan.value("name") is None:
        return None
    if tokens[at].kind == "quoted" and (pair := tokens[at].text.partition("="))[0] in _DETAILS:
        return Match(at + 1, ((pair[0], pair[2]),))
    if found := expression_at(scan, at):
        is_named = words.end_of(found.end, "detail", "damage") and not words.goes_on(found.end + 1)
        return Match(found.end + bool(is_named), (("damage", found.value),))
    for tag in words.tags(at):
        start = tag.end + (tag.end < len(tokens) and tokens[tag.end].kind in ("sign", "colon"))
        if (
            tag.role == "detail"
            and start < len(tokens)
            and (start > tag.end or words.goes_on(start))
        ):
            end = scan.word_end(start)
            return Match(end, ((tag.of, scan.line.typed(start, end)),), texts=((start, end),))
        if tag.role == "usual_detail" and (tokens[at].text.islower() or not words.goes_on(at)):
            is_named = words.key(tag.end) == tag.of and not words.goes_on(tag.end + 1)
            return Match(tag.end + is_named, ((tag.of, tokens[at].text),))
    return None


_WEAPON_DETAILS = Kind(
    "[type=TEXT] [range=TEXT] [damage=DICE]",
    "number",
    _detail_at,
    write=lambda _, details: " ".join(f"{key}={in_quotes(value)}" for key, value in details),
    suggest=lambda at: plain(f"{detail}=" for detail in _DETAILS if "name" in at.values),
    noun="detail",
    join=add,
    ends_a_name=True,
    identity=lambda detail: detail[0],
)


def _owner_of_a_contact_at(scan: PbtaScan, at: int) -> Match | None:
    """Match a contact's owner. In `Marl is lost`, the contact's name stands for its owner."""
    assert CONTACT.match and CHARACTER.match
    person, found = CHARACTER.match(scan, at), CONTACT.match(scan, at)
    has_a_sheet = person and person.value in scan.state.cast() and not person.fit.is_weak
    if found is None or found.rivals or found.fit.is_weak or has_a_sheet or scan.is_long_form:
        return person
    owner = next(who for who, one in scan.state.characters.items() if found.value in one.contacts)
    return Match(found.end, owner, found.fit, also=(("name", scan.state.names()[found.value]),))


def _known_contact_at(scan: PbtaScan, at: int) -> Match | None:
    """In a line with no verb, match only a contact that the character already has."""
    assert CONTACT.match
    found = CONTACT.match(scan, at) if scan.who and not scan.verb else None
    if found is None or found.rivals or found.fit.is_weak:
        return None
    return Match(found.end, scan.state.names()[found.value], found.fit)


def _new_weapon_at(scan: PbtaScan, at: int) -> Match | None:
    """Match a new weapon with no verb, as in `picks up a rail rifle`, by its last word."""
    words = scan.words
    start = words.end_of(at, "loots") or words.end_of(at, "obtains")
    if scan.verb or not (start and scan.who):
        return None
    start = words.past(start, "determiners")
    start += words.key(start) == "new"
    for end in range(start + 1, start + _LONGEST_WEAPON):
        if words.is_one_of(end - 1, "small") or not words.key(end - 1).isalpha():
            break
        if words.end_of(end - 1, "weapons") and not words.end_of(end, "weapons"):
            return Match(end, scan.line.cut(start, end), texts=((start, end),))
    return None


_WEAPONS_NAME = replace(NAME, match=_new_weapon_at, suggest=WEAPON.suggest)
_CONTACTS_OWNER = replace(CHARACTER, match=_owner_of_a_contact_at)
_CONTACTS_NAME = replace(NAME, match=_known_contact_at, suggest=CONTACT.suggest)
HeldWeapon = Annotated[str, argument(WEAPON)]


@play_command(
    "contact patch Marl",
    "contact patch marl --repaid",
    "contact patch marl --status away --sessions 2",
    implied_by=("status", "sessions", "owed", "repaid"),
    needs="contacts",
    unnamed="always",
    button=Button("card", "New contact", {"name": "Name"}),
)
def contact(
    context: PbtaContext,
    who: Annotated[Id, argument(_CONTACTS_OWNER)],
    name: Annotated[str, argument(_CONTACTS_NAME)],
    status: Annotated[
        Standing | None,
        option(
            "--status",
            term("WORD", "status", get_args(Standing)),
            "available, away or lost.",
            implied=True,
        ),
    ] = None,
    sessions: Annotated[
        int | None, option("--sessions", number("The number of sessions"), "Away for so many more.")
    ] = None,
    owed: Annotated[bool, switch("--owed", "They are owed a favour.").rival_for("favour")] = False,
    repaid: Annotated[
        bool, switch("--repaid", "A favour is paid back.").rival_for("favour")
    ] = False,
) -> AddContact | ChangeContact:
    """Add a contact; or with a flag, change how one stands."""
    status = status or (None if sessions is None else "away")
    if not (status or owed or repaid):
        return AddContact(who, name)
    theirs = ((key, (one.name,)) for key, one in context.state.character(who).contacts.items())
    adding = f"`contact {names.written(context.state, who)} {in_quotes(name)}` adds one."
    away_for = (1 if sessions is None else sessions) if status == "away" else 0
    return ChangeContact(
        who, names.named(theirs, name, "contact", adding), status, away_for, owed - repaid
    )


@contact.checks
def _check_not_a_roll(scan: PbtaScan) -> None:
    """Refuse a line that is really a roll of the Contact move, as `patch contact marl 3 3` is."""
    for piece in scan.implying("name"):
        if piece.role == "text":
            scan.refuse(piece.start, f'There is no contact called "{scan.typed(piece.start)}".')
    for piece in scan.filled.get("name", ()):
        if scan.tokens[piece.end - 1].is_number and not scan.is_long_form:
            refuse_name(scan, CONTACT, "contact", piece.start)


@contact.recalls(AddContact, ChangeContact)
def _recall_contact(state: PbtaState, intent: AddContact | ChangeContact) -> Values:
    if isinstance(intent, AddContact):
        return {}
    return {
        "name": state.names()[intent.contact],
        "sessions": intent.sessions if intent.status == "away" else None,
        "owed": intent.favours > 0,
        "repaid": intent.favours < 0,
    }


@play_command(
    "weapon ghost Needle rifle ranged range far damage 2d6+1",
    "weapon ghost needle damage=3d6",
    implied_by=("name",),
    needs="weapons",
    unnamed="always",
)
def weapon(
    context: PbtaContext,
    who: Who,
    name: Annotated[str, argument(_WEAPONS_NAME)],
    details: Annotated[Details, argument(_WEAPON_DETAILS)] = (),
) -> Arm:
    """Add a weapon, or change one. `set WHO weapons-=NAME` takes one away."""
    given = dict(details)
    if len(given) < len(details):
        raise context.misread("One of the weapon's details is given twice.")
    # Only a name in lower case can be short for a held weapon. "Rifle" is new beside "Rifle
    # grenade".
    held = [w.name for w in context.state.character(who).weapons if given and name.islower()]
    if matches(name, ((one, one) for one in held)):
        name = names.named(names.listed(held), name, "weapon")
    return Arm(who, name, *map(given.get, _DETAILS))


@weapon.recalls(Arm)
def _recall_details(state: PbtaState, intent: Arm) -> Values:
    details = ((key, getattr(intent, key)) for key in _DETAILS)
    return {"details": tuple((key, value) for key, value in details if value is not None)}


@play_command(
    "jam ghost rifle",
    "jam ghost --empty",
    needs="weapons",
    players={FailWeapon: own},
    button=Button("card", "Weapon trouble"),
)
def jam(
    context: PbtaContext,
    who: Who,
    weapon: HeldWeapon = "",
    empty: Annotated[bool, switch("--empty", "Out of ammo instead.")] = False,
) -> FailWeapon:
    """Mark a weapon as jammed or empty. It is a reminder, and stops no roll."""
    return FailWeapon(who, "out of ammo" if empty else "jammed", weapon)


@jam.recalls(FailWeapon)
def _recall_trouble(state: PbtaState, intent: FailWeapon) -> Values:
    return {"empty": intent.trouble == "out of ammo"}


def _own_reload(intent: Reload, who: Id, known: PbtaState) -> Intent:
    """Check a player's reload.

    With no weapon named, list the ones that the player knows of, so that no secret weapon is
    reloaded.
    """
    check_own(who, intent.who)
    sheet = known.character(who)
    if not sheet.troubles():
        raise Refusal("Nothing of yours is jammed or empty.")
    troubled = [Reload(who, weapon.name) for weapon in sheet.weapons if weapon.trouble]
    return together(troubled) if troubled and not intent.weapon else intent


@play_command(
    "reload ghost",
    "reload ghost rifle",
    several=True,
    needs="weapons",
    players={Reload: _own_reload},
)
def reload(context: PbtaContext, who: Who, weapon: HeldWeapon = "") -> Reload:
    """Reload or unjam a weapon, or all of them."""
    return Reload(who, weapon)


@weapon.on_seats("card")
def _weapon_control(state: PbtaState, who: Id) -> Iterator[Row]:
    inputs = [
        needed_text("Name"),
        Input("text", "Damage", "damage={}", value="1d6"),
        *(Input("text", detail.title(), f"{detail}={{}}") for detail in ("type", "range")),
    ]
    yield Row("", [Control("New weapon", f"weapon {written(state, who)}", inputs=inputs)])
