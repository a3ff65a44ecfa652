"""The book's pages for the squad's members and the squad."""

from exports.fitting.boxes import line
from exports.profiles import profile, texts_of
from exports.sheets import NOT_OF_THE_CREW, View, signed
from rules.core.base import CREW

_NUMBERS = {
    "Combat": ("wounds", "armour", "grit", "shield", "damage_bonus"),
    "Standing": ("points", "threshold", "bitcreds"),
}


def profiles(sheets: list[View]) -> list[View]:
    by_key = {sheet["key"]: sheet for sheet in sheets}
    roster, clocks = by_key.pop(CREW), by_key.pop("clocks", {"clocks": []})
    return [*map(_member, by_key.values()), _squad(roster, clocks)]


def _member(sheet: View) -> View:
    facts = texts_of(sheet, "callsign", "player", "crime", "why", "punishment", "birthplace")
    facts |= texts_of(sheet, "look", "scars", "features", "armour_worn", "bonds")
    ratings = {"Stats": [stat | {"value": signed(stat["value"])} for stat in sheet["stats"]]}
    for title, keys in _NUMBERS.items():
        ratings[title] = [
            {"name": name.replace("Bitcreds", "BitCreds"), "value": value}
            for name, value in texts_of(sheet, *keys).items()
        ]
    listed = ("careers", "events", "moves", "tags", "weapons", "cybernetics", "gear", "contacts")
    lists = {name.title(): sheet[name] for name in listed} | {"Notes": [sheet["notes"]]}
    return profile(sheet, sheet["position"], facts, ratings, lists)


def _squad(roster: View, clocks: View) -> View:
    def listed(people: list[View]) -> list[View]:
        abouts = ([p["callsign"], p["position"], *p["flags"]] for p in people)
        abouts = ([text for text in about if text != NOT_OF_THE_CREW] for about in abouts)
        return [
            line(" · ".join(filter(None, about)), person["name"])
            for person, about in zip(people, abouts, strict=True)
        ]

    lists = {
        "Members": listed(roster["members"]),
        "Allies and enemies": listed(roster["others"]),
        "Notes": [roster["notes"]],
    }
    return profile(roster, "", texts_of(roster, "leader"), {}, lists, clocks["clocks"])
