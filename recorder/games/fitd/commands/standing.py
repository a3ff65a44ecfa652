"""Rep, developing, prison and cohorts."""

from typing import Annotated

from msgspec.structs import replace

from recorder.games.fitd.commands.money import of_the_purse
from recorder.games.fitd.kinds import Bonus, FitdContext, FitdScan, Pool, sized
from recorder.language.command import Button, play_command
from recorder.language.edits import edits_of
from recorder.language.kinds import FACTION, NAME, By, Dice, Who, phrase, term
from recorder.language.known import Fit, Match
from recorder.language.lines.notebook import blank_npc
from recorder.language.parameters import argument, option
from recorder.language.suggestions import named
from rules.core.base import CREW, Id
from rules.core.fields import Edit
from rules.core.sheets import AddCharacter
from rules.fitd.character import COHORTS
from rules.fitd.money import ChangePurse
from rules.fitd.standing import Develop, Incarcerate
from rules.names import comparable

_KIND = term("", "kind of cohort", COHORTS)
_EVERY_FIELD = edits_of("[FIELD=VALUE]...", blank_npc, is_new=True)


def _kind_at(scan: FitdScan, at: int) -> Match | None:
    """Match the kind of cohort. In `cohort The Red Gang gang`, only the last word is the kind."""
    assert _KIND.match
    found = _KIND.match(scan, at)
    is_said_later = any(scan.words.key(n) in COHORTS for n in range(at + 1, at + 6))
    return found if found and found.fit == Fit.WHOLE and not is_said_later else None


def _field_at(scan: FitdScan, at: int) -> Match | None:
    """Match a field only with its sign, since any bare word may be the cohort's type."""
    assert _EVERY_FIELD.match
    has_a_sign = scan.tokens[at].label or any(
        t.kind == "sign" for t in scan.tokens[at + 1 : at + 2]
    )
    return (
        _EVERY_FIELD.match(scan, at)
        if has_a_sign or (scan.tokens[at].kind == "quoted" and scan.value("role"))
        else None
    )


_COHORT = replace(_KIND, match=_kind_at, ends_a_name=True)
_PRISON_CLAIM = phrase("NAME", "prison claim").suggesting(
    lambda at: map(named, at.state.known_values("prison_claims"))
)
_FIELDS = replace(_EVERY_FIELD, match=_field_at)


@play_command("rep +2", "rep to 0", needs="rep")
def rep(context: FitdContext, amount: By) -> ChangePurse:
    """Change the crew's rep. `payoff` gives that of {a_job}."""
    return ChangePurse(CREW, "rep", amount)


rep.recalls(ChangePurse)(of_the_purse("rep"))


@play_command("develop", needs="rep", button=Button("due", "Develop", {}))
def develop(context: FitdContext) -> Develop:
    """Spend full rep: weak hold becomes strong, or strong hold buys the next tier."""
    return Develop()


@play_command(
    "incarcerate kira",
    "incarcerate kira 6 2 --faction wardens",
    needs="prison",
    button=Button("card", "Prison", {"dice": "", "message": ""}, lambda state: state.wanted),
)
def incarcerate(
    context: FitdContext,
    who: Who,
    bonus: Bonus = 0,
    dice: Dice = None,
    faction: Annotated[
        Id | None, option("--faction", FACTION, "Whose status a 6 raises.", implied=True)
    ] = None,
    claim: Annotated[str, option("--claim", _PRISON_CLAIM, "The claim that a 6 brings.")] = "",
    size: Pool = None,
) -> Incarcerate:
    """Send someone to prison, and roll the tier. It lowers the wanted level and clears the heat."""
    return sized(context, lambda n: Incarcerate(who, n, faction, claim), bonus, size)


@play_command(
    "cohort Dock Rats gang Thugs",
    "cohort Old Sawyer expert Surgeon",
    owns_secret=True,
    needs="cohorts",
    button=Button("people", "Cohort", {"name": "Name", "kind": "Kind", "role": "Type"}),
)
def cohort(
    context: FitdContext,
    name: Annotated[str, argument(NAME)],
    kind: Annotated[str, argument(_COHORT)],
    role: Annotated[str, argument(phrase("TYPE", "type"))] = "",
    edits: Annotated[tuple[Edit, ...], argument(_FIELDS)] = (),
) -> AddCharacter:
    """Add a cohort. It rolls like a character, with its quality, and takes `harm` like one."""
    own = [Edit("cohort", kind), *([Edit("role", role)] if role else [])]
    return AddCharacter(name, (*own, *edits), True, context.secret)


@cohort.checks
def _check_tells_no_type(scan: FitdScan) -> None:
    """Refuse a second type after a comma, which would be taken for story."""
    types = set(map(comparable, scan.state.known_values("types")))
    for run in (one for one in scan.told() if comparable(scan.typed(one.start)) in types):
        hint = 'Put both in quotes: "thugs, rooks".'
        scan.refuse(run.start, f'"{scan.typed(run.start)}" could be a type, or story.', hint)
