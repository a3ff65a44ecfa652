"""The book's pages for the characters and their group."""

from exports.fitting.boxes import Line, line
from exports.own_fields import own_facts, own_lists, track_ratings
from exports.profiles import profile, texts_of
from exports.sheets import View, signed
from rules.core.base import CREW
from rules.pbta.game import arranged


def profiles(sheets: list[View]) -> list[View]:
    by_key = {sheet["key"]: sheet for sheet in sheets}
    roster, clocks = by_key.pop(CREW), by_key.pop("clocks", {"clocks": []})
    return [*map(_member, by_key.values()), _group(roster, clocks)]


def _member(sheet: View) -> View:
    order = sheet["arrangement"]["book"]
    boxes = [box for box in sheet["boxes"] if box["kind"] != "role"]
    texts = {name: (name.title(), sheet[name]) for name in ("player", "look", "bonds")}
    texts |= {b["key"]: (b["name"], b["text"]) for b in boxes if not b["is_list"]}
    facts = dict(arranged(texts, order).values()) | {
        **{switch["name"]: "yes" for switch in sheet["switches"] if switch["is_on"]},
        "Carrying over": ", ".join(sheet["waiting"]),
    }
    listed: dict[str, tuple[str, list[Line]]] = {
        **{name: (name.title(), sheet[name]) for name in ("moves", "weapons", "gear", "contacts")},
        **{b["key"]: (b["name"], _held(b)) for b in boxes if b["is_list"]},
    }
    lists = dict(arranged(listed, order).values()) | {"Notes": [sheet["notes"]]}
    ratings = {"Stats": [stat | {"value": signed(stat["value"])} for stat in sheet["stats"]]}
    return profile(sheet, sheet["calling"], facts, ratings | _numbers(sheet), lists)


def _held(box: View) -> list[Line]:
    return [line(item["text"]) for item in box["lines"] if item["ticked"] is not False]


def _numbers(sheet: View) -> dict[str, list[View]]:
    """In the game's own groups, if it has any."""
    numbers = {track["key"]: track for track in sheet["tracks"]}
    if sheet["game"]["has"]["weapons"]:
        numbers["damage_bonus"] = {
            "name": "Damage bonus",
            "filled": sheet["damage_bonus"],
            "size": 0,
        }
    groups = {
        title: [
            {"name": one["name"], "value": one["filled"]}
            for name in names
            if (one := numbers.pop(name, None))
        ]
        for title, names in sheet["arrangement"]["book_numbers"].items()
    }
    return groups | {"Tracks": track_ratings(numbers.values())}


def _group(roster: View, clocks: View) -> View:
    def listed(people: list[View]) -> list[View]:
        abouts = ([p["nickname"], p["calling"], *p["marks"]] for p in people)
        return [
            line(" · ".join(filter(None, about)), person["name"])
            for person, about in zip(people, abouts, strict=True)
        ]

    lists = {
        "Members": listed(roster["members"]),
        "Allies and enemies": listed(roster["others"]),
        **own_lists(roster),
        "Notes": [roster["notes"]],
    }
    facts = texts_of(roster, "leader") | own_facts(roster)
    ratings = {"Tracks": track_ratings(roster["tracks"])}
    return profile(roster, "", facts, ratings, lists, clocks["clocks"])
