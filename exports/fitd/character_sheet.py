"""A character's sheet: the widgets that need more than their field gives, and their layout."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from exports.sheets.building import OTHER_NUMBERS, OTHER_TEXTS, Widgets, tone
from exports.sheets.model import (
    Aid,
    Figure,
    Gauge,
    Items,
    Line,
    Row,
    SheetView,
    Slots,
    Text,
)
from rules.core.game import SectionLayout as Layout
from rules.fitd.abilities import Ability, Upgrade
from rules.fitd.character import FitdCharacter
from rules.fitd.game import FitdGame, Playbook
from rules.fitd.glossary import glossary, xp_prompts
from rules.fitd.state import FitdState
from rules.fitd.terms import ASSIST_STRESS, FATAL, HARM_LEVELS, PUSH_STRESS, STASH_FOR_A_LIFESTYLE
from rules.names import comparable
from rules.wording import only_if, series, titled

_ARMOR_FIELDS = ("armor", "heavy_armor", "special_armor")


def character_view(state: FitdState, character: FitdCharacter, who: str) -> SheetView:
    """A character's sheet. For a blank sheet, `who` is empty."""
    game, house = state.game, state.house
    widgets = Widgets(state, character, is_blank=not who)
    playbook, book = house.as_shown(character.playbook), game.playbook(character.playbook)
    widgets.drop("retired", "cohort", *(() if character.cohort else ("edges", "flaws")))
    widgets.change("playbook", value=playbook)
    widgets.add(
        Text(
            id="crew",
            label="Crew",
            value=state.crew.name,
            only_on="paper",
            follows_from="it is the name on the crew's sheet",
        )
    )
    _stress_and_trauma(widgets, state, character)
    _harm_and_armor(widgets, state, character)
    _actions(widgets, state, character)
    _belongings(widgets, state, character)
    add_abilities(widgets, character.abilities, book)
    widgets.add(
        xp_aid(
            "After a session, mark 1 XP for each that held, or 2 if it often did:",
            [*xp_prompts(game, book), "A desperate roll marks 1 XP in its attribute at once."],
            book,
        ),
        *only_if(
            not who,
            Aid(
                id="creation",
                label="",
                lines=[_creation(state, character)],
                only_on="paper",
                may_give_way=not book.friends,
            ),
        ),
    )
    if character.cohort:  # The crew's sheet already shows cohorts at a glance.
        widgets.add(*(replace(widget, glance=False) for widget in widgets.values()))
    return widgets.view(
        _character_layout(game),
        "playbook",
        kind="character",
        called="character",
        key=who,
        title=character.name or playbook or "Character",
        role=playbook,
        nickname=character.alias,
        flags=only_if(character.retired, "retired"),
        widths=(92, 0, 76),
        reminders=_rules_of_play(game),
    )


def _character_layout(game: FitdGame) -> Iterator[Layout]:
    identity = ("alias", "pronouns", "player", "crew", "heritage", "background")
    yield Layout(identity, column=1, portrait=True, room={"background": 2})
    yield Layout(("stress",), "Stress", "when it is full, take a trauma and clear it", 1)
    yield Layout(("traumas",), "Trauma", "ring it below; the last one retires you", 1, ("trauma",))
    harm = ("harm", "recovery", "armor_left", "special_armor_left", "next roll")
    yield Layout(harm, "Harm", "a full row passes it up; 4 is fatal", 1)
    yield Layout(("stash", "creation"), "Stash", column=1, beside=(game.money,))
    yield Layout(("look", "vice", "vice_source", OTHER_TEXTS), column=2, room={"look": 2})
    yield Layout(("abilities", "offered"), column=2, beside=("xp.playbook",), room={"abilities": 4})
    for name, actions in game.actions_by_attribute.items():
        yield Layout(actions, name.title(), column=3, beside=(f"xp.{name}",), rating=name)
    yield Layout(("items", "common items"), column=3, beside=("load",), room={"items": 4})
    yield from (Layout(("friends",)), Layout(("rivals",)))
    yield Layout(("notes",), room={"notes": 2})
    yield Layout((OTHER_NUMBERS,), "Tracks", column=2, is_last=True)
    about = "a full track buys a dot, or an ability"
    yield Layout(("earning xp",), "Earning XP", about, 2, is_last=True)


def _stress_and_trauma(widgets: Widgets, state: FitdState, character: FitdCharacter) -> None:
    house = state.house_of(character)
    left = house.stress_max - character.stress
    widgets.draw(
        "stress",
        house.stress_max,
        glance=True,
        command="stress {who} {}",
        tone=tone(left <= 0, left <= 2),
        alert="Trauma due" if state.trauma_due(character) else "",
    )
    listed = dict.fromkeys([*house.traumas, *character.traumas])
    rings = [Line(titled(name), ticked=name in character.traumas) for name in listed]
    widgets.change("traumas", lines=rings, style="rings", glance=True)
    widgets.add(
        Gauge(
            id="trauma",
            label="Trauma",
            short=" ",
            value=len(character.traumas),
            size=house.trauma_max,
            follows_from="it counts the traumas that are ringed",
        )
    )


def _harm_and_armor(widgets: Widgets, state: FitdState, character: FitdCharacter) -> None:
    house, harm = state.house_of(character), character.harm
    rows = only_if(harm[str(FATAL)], Line("fatal", str(FATAL), cells=harm[str(FATAL)]))
    for level, penalty in reversed(house.harm_penalties().items()):
        free = house.harm_slots[str(level)] - len(harm[str(level)])
        rows.append(Line(penalty, str(level), cells=[*harm[str(level)], *[""] * free]))
    worn = min(character.armor_used, character.armor)
    uses = {
        "Armor": (worn, character.armor),
        "Heavy": (character.armor_used - worn, character.heavy_armor),
        "Special": (character.special_used, character.special_uses),
    }
    # Each kind of armor gets at least one box, since the character may gain it later.
    used = (
        Gauge(
            id=f"{name.lower()} used",
            label=f"{name} used",
            short=name,
            value=spent,
            size=max(1, held),
            only_on="paper",
        )
        for name, (spent, held) in uses.items()
    )
    about = "full eases all harm" if state.game.has("healers") else "full clears all harm"
    widgets.draw("healing", house.healing_clock, shape="clock", about=about)
    healing = widgets.pop("healing")
    assert isinstance(healing, Gauge)
    widgets.drop(*_ARMOR_FIELDS, *(f"harm.{level}" for level in HARM_LEVELS))
    widgets.change("armor_left", only_on="screen", glance=not character.npc)
    widgets.change("special_armor_left", only_on="screen")
    widgets.drop(*only_if(not character.special_uses, "special_armor_left"))
    waiting = list(map(Line, character.waiting()))
    widgets.add(
        Slots(id="harm", label="Harm", rows=rows, glance=True),
        Row(id="recovery", label="", gauges=[healing, *used]),
        Items(id="next roll", label="Next roll", lines=waiting, only_on="screen", glance=True),
    )


def _actions(widgets: Widgets, state: FitdState, character: FitdCharacter) -> None:
    game, house = state.game, state.house_of(character)
    most, uses = house.action_max + bool(game.mastery), glossary(game)["uses"]
    for action in game.actions:
        widgets.draw(action, most, shape="dots", about=uses[action], glance=True)
    for name, rating in state.attributes(character).items():
        value, why = None if widgets.is_blank else rating, "it counts the actions that have a dot"
        widgets.add(Figure(id=name, label=name.title(), value=value, follows_from=why))
    for track in game.xp_tracks:
        widgets.draw(
            f"xp.{track}",
            house.track_length(track),
            short="XP" if track in game.attributes else "playbook XP",
            command=f"xp {{who}} {track} {{}} --unasked",
        )


def _belongings(widgets: Widgets, state: FitdState, character: FitdCharacter) -> None:
    game, house = state.game, state.house_of(character)
    command = f"mark {{who}} {game.money} {{}}"
    widgets.draw(game.money, house.cred_room, is_a_limit=False, glance=True, command=command)
    widgets.draw("stash", house.stash_room, is_a_limit=False, command="stash {who} {}")
    if game.has("rep"):
        level = f"lifestyle {character.lifestyle}" * (not widgets.is_blank)
        widgets.change("stash", about=level or f"each {STASH_FOR_A_LIFESTYLE} is a lifestyle level")
    loads = [
        Line(load, f"{load.title()} load", load == character.load, [str(size)])
        for load, size in house.load.items()
    ]
    widgets.change("load", options=loads, is_brief=True)
    items = [Line(str(item), ticked=item.carried) for item in character.items]
    widgets.change("items", lines=items, style="carried", printed="Load")
    owned = {comparable(item.name) for item in character.items}
    common = [f"{name} ({n})" for name, n in game.items.items() if comparable(name) not in owned]
    widgets.add(
        Aid(
            id="common items",
            label="Common item",
            lines=common,
            style="checklist",
            only_on="paper",
            may_give_way=not (widgets.is_blank and game.playbook(character.playbook).abilities),
        )
    )


def add_abilities(widgets: Widgets, held: Iterable[Ability], book: Playbook) -> None:
    lines = [Line(a.text, f"{a.name} ({a.bonus()})" if a.dice else a.name) for a in held]
    widgets.change("abilities", label="Abilities", lines=lines)
    offered = [one for one in book.abilities if one.name not in book.starts_with]
    add_offers(widgets, "offered", "Abilities to choose", "abilities", offered)


def add_offers(
    widgets: Widgets, key: str, label: str, field: str, offered: Iterable[Ability]
) -> None:
    """What a blank sheet has boxes for."""
    lines = [Line(_about(one), one.name, ticked=False) for one in offered if widgets.is_blank]
    widgets.add(Items(id=key, label=label, field=field, lines=lines, style="offers"))


def _about(offer: Ability) -> str:
    """Its text, after whatever of its dice and its cost the text does not give."""
    dice = only_if(offer.dice and f"{offer.dice:+}d" not in offer.text, offer.bonus())
    cost = [f"takes {offer.cost}"] if isinstance(offer, Upgrade) and offer.cost > 1 else []
    return " ".join([*(f"({one})" for one in (*cost, *dice)), offer.text]).strip()


def xp_aid(opening: str, prompts: list[str], book: Playbook) -> Aid:
    return Aid(
        id="earning xp",
        label="Earns XP",
        about=opening,
        lines=prompts,
        style="prompts",
        may_give_way=not book.xp,
        only_on="" if book.xp else "paper",
    )


def _creation(state: FitdState, character: FitdCharacter) -> str:
    house, people = state.house, state.game.playbook(character.playbook).friends
    totals = {sum(dots.values()) for dots in house.playbooks.values()}
    given = sum(character.actions.values()) or (totals.pop() if len(totals) == 1 else 0)
    dots = f"{house.creation_dots} action dots"
    if 0 < given < house.creation_dots:
        dots = f"the playbook’s {given} dots and {house.creation_dots - given} more"
    if people:  # Shorter, since a playbook's blank has no line to spare.
        among = f"Friend and rival: {series(people, 'or')}."
        return f"Start with {dots}, none above {house.creation_max}, and an ability. {among}"
    return (
        f"A new character has {dots}, with none above {house.creation_max}. Choose a heritage,"
        " a background, a vice, an ability, a friend and a rival."
    )


def _rules_of_play(game: FitdGame) -> list[list[Line]]:
    has_gambits = game.has("gambits")
    action = [
        Line(
            "Roll a die for each dot, and keep the highest; with none, roll two and keep the"
            " lower.",
            "Action roll",
        ),
        Line("success.", "6:"),
        Line("critical, for more effect.", "Two 6s:"),
        Line("success, at a cost.", "4–5:"),
        Line("failure. The GM sets position (the cost) and effect (the gain).", "1–3:"),
    ]
    bonus = (
        f"+1d each for {'a gambit, one assist,' if has_gambits else 'one assist'} and a push or a"
        f" devil’s bargain. Each push costs {PUSH_STRESS} stress and buys one thing: +1d, +1"
        " effect, or acting while down."
        + " A risky 6 earns the crew a gambit, unless one was spent."
        * has_gambits
    )
    teamwork = (
        f"Assist for {ASSIST_STRESS} stress. Lead a group: the best roll counts, and you take 1"
        " stress for each failure. Set up an ally: +1 effect or position. Protect one: take their"
        " consequence. A flashback costs 0 to 2 stress."
    )
    resistance = (
        "To lessen a consequence, roll the attribute. Its box is how many of its actions have a"
        " dot. Take 6 stress, less the best die; a critical clears 1. Or tick armor, to lower harm"
        " a level."
    )
    others = {"Bonus dice": bonus, "Teamwork": teamwork, "Resistance": resistance}
    return [action, *([Line(text, title)] for title, text in others.items())]
