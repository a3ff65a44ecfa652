"""The sheet of a crew in the `blades-in-the-dark` system, and its cohorts."""

import re
from collections.abc import Iterator

from recorder.games.fitd.foundry.limits import raised_limits
from recorder.games.fitd.foundry.terms import (
    abilities,
    acquaintances,
    copied,
    named,
    notes,
    plain_name,
    without_its_key,
)
from recorder.imports.foundry.actors import Actor
from recorder.imports.foundry.documents import Document, as_text
from recorder.imports.placing import Placer
from rules.core.base import CREW, HOUSE
from rules.core.fields import Edit
from rules.fitd.terms import COHORT_HARM

_FIELDS = {
    **{field: field for field in ("lair", "tier", "hold", "heat", "wanted")},
    "rep": "reputation",
    "xp": "experience",
}
_TURF, _HOME = "turf", ("lair", "prison")


def place_crew(placer: Placer, actor: Actor) -> None:
    placer.change(actor.where, CREW, [Edit("name", actor.name), *_sheet(actor, placer)])
    placer.change(actor.where, HOUSE, raised_limits(actor, placer.state))
    for cohort in actor.take("cohort"):
        placer.add(cohort.where, cohort.short_name, _cohort(cohort), npc=True, secret=False)


def _sheet(actor: Actor, placer: Placer) -> Iterator[Edit]:
    kinds = actor.take("crew_type", most=1)
    yield from (Edit("type", kind.short_name) for kind in kinds)
    claims = [claim for kind in kinds for claim in _held_on(kind)]
    if turf := sum(claim.lower() == _TURF for claim in claims) + (actor.number("turf.bonus") or 0):
        yield Edit("turf", str(turf))
    yield from (Edit("claims", claim, "+=") for claim in claims if claim.lower() != _TURF)
    for prison in actor.take("prison"):
        yield from (Edit("prison_claims", claim, "+=") for claim in _held_on(prison))
    yield from copied(actor, _FIELDS)
    yield from named(actor, "reputation", "crew_reputation")
    yield from named(actor, "hunting_grounds", "hunting_grounds")
    yield from notes(actor)
    if purses := [coin for path in ("coins", "vault") if (coin := actor.number(path))]:
        yield Edit(placer.state.game.label("cred"), str(sum(purses)))
    yield from abilities(actor, "crew_ability")
    for upgrade in actor.take("crew_upgrade"):
        yield Edit("upgrades", plain_name(upgrade.short_name), "+=")
    yield from (Edit("contacts", name, "+=") for name, _ in acquaintances(actor))


def _held_on(claim_map: Document) -> Iterator[str]:
    """The places that are ticked on a crew's map of claims."""
    places = (re.fullmatch(r"(turfs\.\w+)\.name", path) for path in list(claim_map.values))
    for place in (found[1] for found in places if found):
        name = plain_name(without_its_key(claim_map.text(f"{place}.name")))
        is_held = claim_map.peek(f"{place}.value").lower() in ("1", "true", "on")
        if name and is_held and name.lower() not in _HOME:
            yield name


def _cohort(cohort: Document) -> Iterator[Edit]:
    kind = "expert" if cohort.text("cohort").lower() == "expert" else "gang"
    yield Edit("cohort", kind)
    types = _ticked(cohort, "gang_type")
    if role := cohort.text("expert_type") if kind == "expert" else ", ".join(types):
        yield Edit("role", role)
    for field in ("edges", "flaws"):
        yield from (Edit(field, name, "+=") for name in _ticked(cohort, field))
    state = cohort.text("harm").lower()
    yield from (Edit(f"harm.{n}", "Losses", "+=") for n, its in COHORT_HARM.items() if its == state)
    cohort.pass_over("quality", "scale")
    yield from notes(cohort)


def _ticked(cohort: Document, field: str) -> list[str]:
    """The names that a field has: as a list, or as the selected rows of a table."""
    listed = cohort.values.get(field)
    names = list(map(as_text, listed if isinstance(listed, list) else [listed]))
    rows = (re.fullmatch(rf"{field}_list\.(.+)\.selected", path) for path in cohort.values)
    names += (row[1] for row in rows if row and cohort.peek(row[0]) in ("1", "true"))
    cohort.pass_over(field)
    public = (cohort.report.public_text(cohort.where, field, name) for name in names)
    return list(dict.fromkeys(filter(None, public)))
