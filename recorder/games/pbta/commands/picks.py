"""The picks that answer a roll."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from recorder.games.pbta.kinds import (
    PbtaContext,
    PbtaCursor,
    PbtaScan,
    Target,
    WeaponInUse,
    or_any_name,
)
from recorder.games.pbta.pick_words import GEAR, open_choices, pick_by_its_words
from recorder.language import names, numbers
from recorder.language.command import Values, play_command
from recorder.language.kinds import CHARACTER, ENTRY, TEXT, number
from recorder.language.known import Fit, Match
from recorder.language.ownership import (
    check_own,
    deny,
)
from recorder.language.parameters import Kind, argument, option
from recorder.language.scan import Piece
from recorder.language.sticking import refuse_name
from recorder.language.suggestions import Suggestion, characters, fitting, plain
from rules.core.base import Id, Intent
from rules.core.dues import short_name
from rules.errors import Refusal
from rules.pbta.choosing import Choose, Pick, Rule
from rules.pbta.moves import TURNS
from rules.pbta.state import PbtaState

_AIMS = ("=", "on", "for", "at", "to", "->")


def _chooser_at(scan: PbtaScan, at: int) -> Match | None:
    """Match the chooser's name, which comes before the picks.

    Before a ruling only a whole word counts, so the "A" of "A rope snaps" is not Anvil.
    """
    found = names.find_at(scan.words, names.characters, at)
    if found is None or scan.filled.get("picks"):
        return None
    is_before_picks = numbers.count_at(scan, found.end) or scan.words.end_of(found.end, "nothing")
    has_a_list = found.value in scan.state.choosing and not found.fit.is_weak
    is_before_the_verb = scan.verb is not None and at < scan.verb.start
    is_quoted_next = any(token.kind == "quoted" for token in scan.tokens[found.end : found.end + 1])
    is_before_a_ruling = is_quoted_next and not found.fit.is_weak
    if is_before_picks or has_a_list or is_before_the_verb or is_before_a_ruling:
        return found
    return None


def _picks_at(scan: PbtaScan, at: int) -> Match | None:
    words, key = scan.words, scan.words.key(at)
    if (end := words.end_of(at, "nothing")) and not words.goes_on(end):
        return Match(end, ())
    if by_words := pick_by_its_words(scan, at):
        return by_words
    start = words.end_of(at, "entry") or at
    key = words.key(start)
    if key[:1].isdigit() and key.replace(",", "").isdigit() and "," in key:
        return Match(start + 1, tuple(Pick(int(part[:9])) for part in key.split(",")))
    if (count := numbers.count_at(scan, start)) is None:
        return None
    if not scan.verb and words.goes_on(count.end) and words.end_of(count.end, "play"):
        return None  # `takes 2 wounds` is a count.
    is_aimed = count.end < len(scan.tokens) and scan.tokens[count.end].key in _AIMS
    at = words.past(count.end + 1, "articles")
    if is_aimed and (aim := names.find_at(words, names.characters, at)):
        return Match(aim.end, (Pick(count.value, aim.value),), rivals=aim.rivals)
    if is_aimed and scan.verb and scan.tokens[count.end].kind == "sign" and words.key(at).isalpha():
        refuse_name(scan, CHARACTER, "character", at)
    return Match(count.end, (Pick(count.value),))


def _joined(picks: tuple[Pick, ...], more: tuple[Pick, ...]) -> tuple[Pick, ...]:
    """Join two sets of picks. In "2, Moth takes the wound", the words only aim pick 2 at Moth."""
    aimed = {pick.number: pick for pick in more if pick.aimed_at and Pick(pick.number) in picks}
    return (*(aimed.get(p.number, p) for p in picks), *(p for p in more if p.number not in aimed))


def _written(state: PbtaState, picks: tuple[Pick, ...]) -> str:
    each = (
        f"{p.number}={names.written(state, p.aimed_at)}" if p.aimed_at else str(p.number)
        for p in picks
    )
    return " ".join(each) or "none"


def _suggestions(cursor: PbtaCursor) -> Iterator[Suggestion]:
    state = cursor.state
    number, equals, aimed = cursor.typed.partition("=")
    if equals:
        yield from (
            replace(one, text=f"{number}={one.text}") for one in fitting(aimed, characters(state))
        )
    elif choices := open_choices(state, cursor.who):
        yield from (Suggestion(str(index), one.text) for index, one in enumerate(choices, 1))
        yield Suggestion("none")


_CHOOSER = replace(
    CHARACTER,
    match=_chooser_at,
    suggest=lambda at: plain(
        short_name(at.state, at.state.characters[w]) for w in at.state.choosing
    ),
)
_PICKS = Kind(
    "[N[=WHO]... | none]",
    "number",
    _picks_at,
    write=_written,
    suggest=_suggestions,
    noun="pick",
    join=_joined,
)


def _own_pick(intent: Choose | Rule, who: Id, known: PbtaState) -> Intent:
    check_own(who, intent.who)
    if (result := known.open_result(who)) is None:
        if known.choosing:
            deny("The list that is open is someone else's.")
        raise Refusal("You have no list open.")
    is_a_ruling = isinstance(intent, Rule) and bool(intent.text or not result.optional)
    if result.chooser != "player" or is_a_ruling:
        deny(known.game.say("That is for the {gm} to pick."))
    if isinstance(intent, Choose):
        _check_aims(intent, known)
    return intent


def _check_aims(intent: Choose, known: PbtaState) -> None:
    latest = known.character(intent.who).latest
    assert latest and latest.move
    choices = dict(enumerate(known.move(latest.move).choices_on(latest.outcome), 1))
    for pick in (pick for pick in intent.picks if pick.number in choices):
        for effect in choices[pick.number].effects:
            if effect.who == "enemy" and pick.aimed_at and not known.character(pick.aimed_at).npc:
                deny("Only the GM can aim a pick for the enemy at a player character.")
            at = pick.aimed_at or intent.target or latest.target
            if effect.who == "target" and latest.target not in (None, at):
                deny("That pick falls on the one whom the roll was for.")
            theirs = known.character(at).latest if at and effect.do in TURNS else None
            if theirs and theirs.line_id > latest.line_id:
                deny("They have rolled again since, so there is nothing left to turn.")


@play_command(
    "choose 2 --target ghost",
    "choose anvil 2=ghost 4=sniper",
    "choose 2 --sessions 3",
    "choose none",
    "choose The ladder comes away in his hands",
    implied_by=("picks",),
    answers="on",
    unnamed="choosing",
    is_always_tried=True,
    players={Choose: _own_pick, Rule: _own_pick},
)
def choose(
    context: PbtaContext,
    who: Annotated[Id | None, argument(_CHOOSER)] = None,
    picks: Annotated[
        tuple[Pick, ...] | None,
        argument(_PICKS, "By their numbers, or their words.").rival_for("answer"),
    ] = None,
    text: Annotated[str, argument(TEXT).rival_for("answer")] = "",
    target: Target = None,
    sessions: Annotated[
        int,
        option(
            "--sessions", number("The number of sessions"), "How long a contact is away."
        ).only_with("contacts"),
    ] = 1,
    weapon: WeaponInUse = "",
    item: Annotated[
        str, option("--item", or_any_name(GEAR), "The gear that is lost.", implied=True)
    ] = "",
    on: Annotated[int | None, option("--on", ENTRY, "The roll that gave the list.")] = None,
) -> Choose | Rule:
    """Pick from the latest open list, or from WHO's; or record the {gm}'s own ruling."""
    state = context.state
    if on is not None:
        rollers = (one for one in state.characters if who in (one, None))
        who = next((one for one in rollers if Rule(one, text).answered(state) == on), None)
        if who is None:
            hint = f"If they have rolled since, `insert {on} choose …` puts the pick there."
            raise Refusal(f"No list is open from entry {on}.", hint)
    latest = state.last_roll.who if state.last_roll else None
    who = who or (state.choosing[-1] if state.choosing else latest)
    if who is None:
        raise Refusal("No list is open.", "A roll that gives picks opens one.")
    return Choose(who, picks, target, sessions, weapon, item) if picks else Rule(who, text)


@choose.checks
def _check_is_an_answer(scan: PbtaScan) -> None:
    picks, texts, verb = scan.filled.get("picks"), scan.filled.get("text"), scan.verb
    if scan.old is not None and not (picks and texts):
        return
    if picks and texts:
        scan.refuse(texts[0].start, "That is part picks and part text.", "Put a ruling in quotes.")
    if not (picks or texts):
        scan.refuse(len(scan.tokens), "The picks are missing.")
    if texts and not (verb and scan.words.key(verb.start) == "choose"):
        hint = "`choose TEXT` records a ruling in place of the picks."
        scan.refuse(texts[0].start, f'"{scan.typed(texts[0].start)}" is no pick.', hint)
    if texts and any(scan.filled.get(name) for name in ("target", "weapon", "item")):
        scan.refuse(texts[0].start, "That is part picks and part text.", "Put a ruling in quotes.")
    is_taken = picks and scan.words.end_of(picks[0].start - 1, "suffers")
    is_unsure = scan.told() or (scan.filled.get("who") and not is_taken)
    if picks and not verb and is_unsure and picks[0].fit == Fit.WHOLE:
        scan.refuse(picks[0].start, f'"{scan.typed(picks[0].start)}" means nothing here.')
    for run in scan.told():
        _check_names_no_aim(scan, run)


def _check_names_no_aim(scan: PbtaScan, run: Piece) -> None:
    """Refuse a story that runs on from the picks, or names someone who may be a pick's target."""
    hint = "Aim a pick as in 2=NAME. A story goes after a colon."
    has_an_aim = scan.value("target") or any(p.aimed_at for p in scan.value("picks") or ())
    for at in range(run.start, run.end):
        other = names.character_at(scan, at)
        is_an_aim = other and other != scan.who and not has_an_aim
        if is_an_aim or (at == run.start and scan.words.goes_on(at)):
            scan.refuse(at, f'"{scan.typed(at)}" is no pick.', hint)


@choose.recalls(Choose, Rule)
def _recall_nothing_picked(state: PbtaState, intent: Choose | Rule) -> Values:
    if isinstance(intent, Choose):
        return {}
    # Before a ruling, a name counts only if they have a list open.
    is_named = not intent.text or intent.who in state.choosing
    return {"who": intent.who if is_named else None, "picks": None if intent.text else ()}
