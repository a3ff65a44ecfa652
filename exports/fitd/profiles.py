"""The book's pages for the characters and the crew."""

from exports.fitting.boxes import line
from exports.own_fields import own_facts, own_lists, track_ratings
from exports.profiles import profile, texts_of
from exports.sheets import View, signed
from rules.wording import capital, only_if


def profiles(sheets: list[View]) -> list[View]:
    *characters, crew, clocks = sheets
    return [*map(_character, characters), _crew(crew, clocks)]


def _character(sheet: View) -> View:
    harms = [(row["level"], harm) for row in sheet["harm"] for harm in row["slots"] if harm]
    money = [
        f"{sheet['cred']['filled']} {sheet['game']['money']}",
        f"{sheet['stash']['filled']} stash",
    ]
    tracks = {"Playbook": sheet["xp"], **{a["name"]: a["xp"] for a in sheet["attributes"]}}
    facts = texts_of(sheet, "alias", "player", "heritage", "background", "vice", "look") | {
        "Stress": "{filled} of {size}".format(**sheet["stress"]),
        "Trauma": ", ".join(trauma["name"] for trauma in sheet["conditions"] if trauma["taken"]),
        "Harm": ", ".join(f"{harm} ({level})" for level, harm in harms),
        "Money": ", ".join(money),
        "XP": ", ".join(f"{track} {xp['filled']}" for track, xp in tracks.items() if xp["filled"]),
    }
    facts |= own_facts(sheet)
    ratings = {f"{a['name']} {a['rating']}": a["actions"] for a in sheet["attributes"]}
    ratings["Tracks"] = track_ratings(sheet["tracks"])
    lists = {
        **{name.title(): sheet[name] for name in ("abilities", "friends", "rivals", "gear")},
        **own_lists(sheet),
        "Notes": [sheet["notes"]],
    }
    return profile(sheet, sheet["playbook"], facts, ratings, lists)


def _crew(sheet: View, clocks: View) -> View:
    systems, stars = sheet["systems"], sheet["stars"]
    game = sheet["game"]
    facts = texts_of(sheet, "reputation", "look") | {
        capital(game["money"]): sheet["cred"],
        "Debt": sheet["debt"],
        "Hold": game["has"]["rep"] and sheet["hold"],
        **own_facts(sheet),
        "Last seen": sheet["here"],
        "Damage": ", ".join(f"{s['name']} {d}" for s in systems if (d := s["damage"]["filled"])),
    }
    ratings = {
        capital(game["vehicle"]) if systems else "Standing": [
            *({"name": system["name"], **system["rating"]} for system in systems),
            {"name": "Crew" if systems else capital(game["quality"]), **sheet["quality"]},
            *(
                {"name": name.title(), "value": sheet[name]["filled"]}
                for name in (("rep", "turf") if game["has"]["rep"] else ())
            ),
        ],
        "Heat": [{"name": s["name"] or "Heat", "value": s["heat"]["filled"]} for s in stars],
        "Wanted": [{"name": star["name"] or "Level", **star["wanted"]} for star in stars],
        "Tracks": track_ratings(sheet["tracks"]),
    }
    lists = {
        "Abilities": sheet["abilities"],
        "Modules": [*(module for s in systems for module in s["modules"]), *sheet["modules"]],
        "Cohorts": sheet["cohorts"],
        "Claims": sheet["claims"],
        "Prison claims": sheet["prison_claims"],
        "Upgrades": sheet["upgrades"],
        "Contacts": sheet["contacts"],
        "Factions": list(map(_faction, clocks["factions"])),
        **own_lists(sheet),
        "Notes": [sheet["notes"]],
    }
    return profile(sheet, sheet["ship"], facts, ratings, lists, clocks["clocks"])


def _faction(faction: View) -> View:
    standing = f"Tier {faction['tier']}, status {signed(faction['status'])}"
    about = [*only_if(faction["secret"], "Secret"), standing, faction["notes"]]
    return line(" · ".join(filter(None, about)), faction["name"])
