"""Contacts and weapons."""

from operator import add
from typing import Annotated, get_args

from recorder.games.pbta.commands.damage import expression_at
from recorder.games.pbta.kinds import CONTACT, WEAPON, PbtaContext, PbtaScan
from recorder.language import names
from recorder.language.command import Values, play_command
from recorder.language.kinds import NAME, Who, number, term
from recorder.language.known import Match
from recorder.language.parameters import Kind, argument, option, switch
from recorder.language.suggestions import plain
from recorder.language.words import in_quotes
from rules.names import matches
from rules.pbta.contacts import AddContact, ChangeContact, Standing
from rules.pbta.kit import FailWeapon, Reload
from rules.pbta.state import PbtaState
from rules.pbta.weapons import Arm

_DETAILS = ("type", "range", "damage")

Details = tuple[tuple[str, str], ...]


def _detail_at(scan: PbtaScan, at: int) -> Match | None:
    """`damage=2d6`, `range far`, `close range`, and a bare `2d6` or `ranged`."""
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
HeldWeapon = Annotated[str, argument(WEAPON)]


@play_command(
    "contact patch Marl",
    "contact patch marl --repaid",
    "contact patch marl --status away --sessions 2",
)
def contact(
    context: PbtaContext,
    who: Who,
    name: Annotated[str, argument(NAME.suggesting(CONTACT.suggest))],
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
    """`patch contact marl 3 3` is the move."""
    for piece in scan.filled.get("name", ()):
        if scan.tokens[piece.end - 1].is_number and not scan.is_long_form:
            scan.refuse(
                piece.end - 1, "A contact's name ends in a number.", "Put the name in quotes."
            )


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
)
def weapon(
    context: PbtaContext,
    who: Who,
    name: Annotated[str, argument(NAME.suggesting(WEAPON.suggest))],
    details: Annotated[Details, argument(_WEAPON_DETAILS)] = (),
) -> Arm:
    """Add a weapon, or change one. `set WHO weapons-=NAME` takes one away."""
    given = dict(details)
    if len(given) < len(details):
        raise context.misread("One of the weapon's details is given twice.")
    # A name that is cut short is typed in lower case; "Rifle" beside "Rifle grenade" is a new one.
    held = [w.name for w in context.state.character(who).weapons if given and name.islower()]
    if matches(name, ((one, one) for one in held)):
        name = names.named(names.listed(held), name, "weapon")
    return Arm(who, name, *map(given.get, _DETAILS))


@weapon.recalls(Arm)
def _recall_details(state: PbtaState, intent: Arm) -> Values:
    details = ((key, getattr(intent, key)) for key in _DETAILS)
    return {"details": tuple((key, value) for key, value in details if value is not None)}


@play_command("jam ghost rifle", "jam ghost --empty")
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


@play_command("reload ghost", "reload ghost rifle", several=True)
def reload(context: PbtaContext, who: Who, weapon: HeldWeapon = "") -> Reload:
    """Reload or unjam a weapon, or all of them."""
    return Reload(who, weapon)
