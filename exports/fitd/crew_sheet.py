"""The crew's sheet, and the table of factions."""

from collections.abc import Iterator

from exports.fitd.character_sheet import add_abilities, add_offers, xp_aid
from exports.sheets.building import OTHER_NUMBERS, OTHER_TEXTS, Widgets
from exports.sheets.model import (
    Aid,
    Column,
    Figure,
    Gauge,
    Items,
    Line,
    Row,
    SheetView,
    Table,
    TableRow,
    Widget,
)
from exports.views import signed
from rules.core.base import CREW
from rules.core.game import SectionLayout as Layout
from rules.fitd.character import FitdCharacter
from rules.fitd.crew import HOLDS
from rules.fitd.glossary import xp_questions
from rules.fitd.state import FitdState
from rules.fitd.terms import COHORT_HARM
from rules.names import key_of
from rules.wording import capital, only_if, series


def crew_view(state: FitdState, *, is_blank: bool) -> SheetView:
    crew, house, game = state.crew, state.house, state.game
    widgets = Widgets(state, crew, is_blank=is_blank)
    kind, book = house.as_shown(crew.ship), game.crew_type(crew.ship)
    called = f"{game.vehicle} and crew" if game.has("ship") else "crew"
    widgets.change(game.type_field, label="Type", value=kind)
    widgets.draw("xp", house.xp_crew, short="crew XP")
    _standing(widgets, state)
    _money(widgets, state)
    _systems(widgets, state)
    widgets.drop(game.region_field)
    widgets.add(*_heat(state, is_blank=is_blank), *_people(state))
    add_abilities(widgets, crew.abilities, book)
    _holdings(widgets, state)
    if book.xp or not game.has("ship"):
        questions = xp_questions(game, book, "the crew", of_the_crew=True)
        opening = "After a session, mark 1 XP for each, or 2 if often:"
        widgets.add(xp_aid(opening, questions, book))
    return widgets.view(
        _crew_layout(state),
        game.type_field,
        kind="crew",
        called=called,
        key=CREW,
        title=crew.name or kind or capital(called),
        role=kind,
        nickname="",
        widths=(98, 0, 0),
        reminders=list(_rules_of_the_crew(state)),
    )


def _crew_layout(state: FitdState) -> Iterator[Layout]:
    game = state.game
    room = {"reputation": 2, "look": 4}
    yield Layout(("reputation", "look"), column=1, portrait=True, room=room)
    yield Layout(("members", OTHER_TEXTS), column=1)
    gambits = ("gambits", f"gambits_per_{game.job}")
    numbers = ("rep", "turf", "hold", *gambits, game.money, "debt", "upkeep", "upkeep_skipped")
    yield Layout(numbers, "Crew", column=1, beside=(game.quality,))
    places = tuple(f"place {key}" for key in state.star_systems())
    yield Layout(places, "Heat and wanted", "boxes are heat, dots the wanted level", 1)
    yield Layout((OTHER_NUMBERS,), "Tracks", column=2)
    for system in game.ship_systems:
        modules, beside = f"modules.{system}", (f"damage.{system}", system)
        yield Layout((modules,), column=2, beside=beside, room={modules: 2})
    holdings = ("modules", "cohorts", "claims", "offered claims", "prison_claims")
    yield Layout(holdings, column=2, room={"cohorts": 2, "claims": 2})
    yield Layout(("abilities", "offered"), column=3, beside=("xp",), room={"abilities": 3})
    yield Layout(("upgrades", "offered upgrades"), room={"upgrades": 2})
    yield Layout(("contacts",), room={"contacts": 2})
    yield Layout(("usual contacts", "common upgrades"), column=1)
    yield Layout(("notes",), column=1, is_last=True)
    yield Layout(("earning xp",), "Earning XP", "a full track is an advance", 3, is_last=True)


def _holdings(widgets: Widgets, state: FitdState) -> None:
    """A blank sheet offers its type's claims and upgrades, and names those of any crew."""
    game, crew = state.game, state.crew
    book = game.crew_type(crew.ship)
    own = [one for one in book.offers if one.name not in book.items]
    add_offers(widgets, "offered upgrades", "Upgrades to choose", "upgrades", own)
    if game.has("rep"):
        add_offers(widgets, "offered claims", "Claims to seize", "claims", book.claims)
    common = [one.name for one in game.any_crew.offers if not crew.where_listed(one.name)]
    hints = {
        "usual contacts": book.friends and f"Its contacts: {series(book.friends)}.",
        "common upgrades": common and f"Upgrades for any crew: {', '.join(common)}.",
    }
    for key, text in hints.items():
        if widgets.is_blank and text:
            widgets.add(Aid(id=key, label="", lines=[text], only_on="paper"))


def _standing(widgets: Widgets, state: FitdState) -> None:
    game, house, has_rep = state.game, state.house, state.game.has("rep")
    widgets.draw(game.quality, house.quality_max, shape="dots", short=game.quality, glance=has_rep)
    widgets.draw("rep", state.rep_room, glance=True, command="rep {}")
    widgets.draw("turf", house.turf_max, about="each takes one off the rep track")
    held = "" if widgets.is_blank else state.crew.hold
    holds = [Line(hold, f"Hold: {hold}", hold == held) for hold in reversed(HOLDS)]
    widgets.change("hold", options=holds, is_brief=True, glance=True)


def _money(widgets: Widgets, state: FitdState) -> None:
    game, crew = state.game, state.crew
    a_job, is_known = game.say("{a_job}"), bool(crew.ship) or not widgets.is_blank
    widgets.change("gambits", caption="left in the pool", glance=True, command="gambit {}")
    widgets.change(
        f"gambits_per_{game.job}",
        value=state.gambits_per_job if is_known else None,
        short=f"Per {game.job}",
        caption="gambits at its start",
    )
    widgets.change(
        game.money,
        label=capital(game.money),
        caption=f"in the {game.vehicle}’s hold" if game.has("ship") else "held by the crew",
        glance=True,
        command=f"mark crew {game.money} {{}}",
    )
    widgets.change("debt", caption=f"in {game.money} owed", glance=bool(crew.debt))
    widgets.change("upkeep_skipped", short="Skipped", caption="upkeeps in a row")
    if game.has("ship"):
        upkeep = Figure(
            id="upkeep",
            label="Upkeep",
            value=None if widgets.is_blank else state.upkeep,
            caption=f"to pay after {a_job}",
            follows_from="it follows from the systems and the crew's quality",
        )
        widgets.add(upkeep)


def _systems(widgets: Widgets, state: FitdState) -> None:
    crew = state.crew
    widgets.change("modules", printed="Other modules")
    for system in state.game.ship_systems:
        most, damage = crew.system_max(system, state.house.ships), crew.damage[system]
        widgets.draw(system, most, shape="dots", short="rating", glance=True)
        widgets.draw(
            f"damage.{system}",
            max(3, crew.systems[system]),
            short="damage",
            is_a_limit=False,
            glance=bool(damage),
            alert=f"rolls {crew.working(system)}d" if damage else "",
        )
        widgets.change(f"modules.{system}", label=system.title())


def _heat(state: FitdState, *, is_blank: bool) -> Iterator[Row]:
    crew, house = state.crew, state.house
    for key, place in state.star_systems().items():
        is_here = key_of(place) == key_of(state.current_system)
        heat, wanted = (
            Gauge(
                id=f"{track}.{key}",
                label=f"{track.title()} in {place}" if place else track.title(),
                short=track.title(),
                field=f"{track}.{place}" if place else track,
                value=levels.get(key, 0),
                size=size,
                glance=is_here,
            )
            for track, levels, size in (
                ("heat", crew.heat, house.heat_max),
                ("wanted", crew.wanted, house.wanted_max),
            )
        )
        heat.command, wanted.shape = "heat {}" if is_here else "", "dots"
        yield Row(
            id=f"place {key}",
            label=place or "The crew",
            gauges=[heat, wanted],
            tag="here" if place and is_here and not is_blank else "",
            glance=bool(is_here or heat.value or wanted.value),
        )


def _people(state: FitdState) -> Iterator[Widget]:
    members = [Line(character.name) for character in state.cast().values()]
    label = "Aboard" if state.game.has("ship") else "Members"
    yield Items(id="members", label=label, lines=members, only_on="screen")
    factions = []
    for faction in state.factions.values():
        war = only_if(faction.status <= -state.status_max, "at war")
        about = [f"tier {faction.tier}", f"status {signed(faction.status)}", *war]
        factions.append(
            Line(" · ".join([*about, *only_if(faction.secret, "secret")]), faction.name)
        )
    yield Items(id="factions", label="Factions", lines=factions, only_on="screen")
    if state.game.has("cohorts"):
        yield Items(
            id="cohorts",
            label="Cohorts",
            about="a gang’s quality is the tier; an expert’s, one more" * state.game.has("rep"),
            lines=[_cohort(state, cohort) for cohort in state.cohorts().values()],
            glance=True,
        )


def _cohort(state: FitdState, cohort: FitdCharacter) -> Line:
    harm = [COHORT_HARM[level] for level in cohort.harm_levels()[-1:]]
    size = [f"quality {state.quality_of(cohort)}", f"scale {state.scale_of(cohort)}"]
    traits = {"edges": cohort.edges, "flaws": cohort.flaws}
    told = [f"{kind} {', '.join(held)}" for kind, held in traits.items() if held]
    about = [cohort.cohort, cohort.role, *size, *told, *harm]
    return Line(" · ".join(filter(None, about)), cohort.name)


def _rules_of_the_crew(state: FitdState) -> Iterator[list[Line]]:
    game, house = state.game, state.house
    a_job, whose = game.say("{a_job}"), f"{game.region_field}’s " if game.region else ""
    steps = capital(", ".join(state.steps_after_a_job))
    heat = f"At {house.heat_max} heat the {whose}wanted level goes up, and the excess stays."
    yield [Line(f"{steps}. {heat}", f"After {a_job}")]
    if game.has("ship"):
        upkeep = (
            "A system rolls its rating less its damage. Upkeep is the systems and crew"
            f" {game.quality} over {house.upkeep_divisor}, rounded down. Skip it, and roll for"
            " faults."
        )
        yield [Line(upkeep, f"The {game.vehicle}")]
    elif game.has("rep"):
        developing = (
            "Full rep makes weak hold strong. With strong hold it buys the next tier, for"
            f" {house.tier_cost} {game.money} times that tier."
        )
        yield [Line(developing, "Developing")]
    downtime = (
        f"Free activities: {house.activities} each, or {house.activities_at_war} at war. More cost"
        f" {house.activity_cost} {game.money}{' or rep' * game.has('rep')} each."
        + f" Gambits are set afresh when {a_job} starts." * game.has("gambits")
        + " A cohort heals a level." * game.has("cohorts")
    )
    yield [Line(downtime, "Downtime")]


def factions_table(state: FitdState) -> Table:
    most = state.house.status_max
    return Table(
        id="factions",
        label="Factions",
        printed="Faction",
        about=f"status runs from −{most}, which is war, to +{most}",
        columns=[
            Column("Tier", "tier", "tier"),
            Column("Status", "status", "status"),
            Column("Notes", "notes", "notes", is_a_number=False),
        ],
        rows={
            key: TableRow(one.name, [str(one.tier), signed(one.status), one.notes], "", one.secret)
            for key, one in state.factions.items()
        },
    )
