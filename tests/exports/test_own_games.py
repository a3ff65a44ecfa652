"""A game from a file is printed in its own words, on sheets that are laid out for it."""

import html
import random
import re
from contextlib import suppress
from pathlib import Path

import pytest

from recorder.app.commands_table import CATALOG
from rules.errors import Problem
from tests.effort import quick_run_takes
from tests.exports.forms import filled_in, form_of
from tests.exports.paper import Printed
from tests.exports.secrecy.outputs import documents, players
from tests.invented import FIRST_OF, OPENINGS, some_lines

_OF_THE_FIRST_GAMES = (
    "scum|villainy|creds?|star system|hack|helm|scrap|squad(?:mate)?s?|bitcreds|mc"
)
OF_OTHER_GAMES = {
    "blades": f"{_OF_THE_FIRST_GAMES}|gambits?|ships?|upkeep|debt|(?<!clean )jobs?",
    "cloud-barges": f"{_OF_THE_FIRST_GAMES}|coin|ships?|debt|score|prowess|hull",
    "night-shift": f"{_OF_THE_FIRST_GAMES}|wounds?|weapons?|callsign|stress|heat",
    "salt-road": f"{_OF_THE_FIRST_GAMES}|wounds?|weapons?|callsign|stress|heat",
}


def played(open_table, game):
    """The table, and every answer that it has had."""
    table, chance = open_table(game), random.Random(2)
    answers = [table.play(line) for line in (*OPENINGS[game], "session start")]
    for _ in range(120):
        for line in some_lines(game, chance, rare=False):
            with suppress(Problem):
                answers.append(table.play(line))
    return table, answers


def words_of(markup):
    text = re.sub(
        r"<(style|script)\b.*?</\1>|<[^>]*>|\b(phase|kind)='\w*'", " ", markup, flags=re.S
    )
    return html.unescape(text)


@quick_run_takes(2)
@pytest.mark.parametrize("game", FIRST_OF)
def test_no_word_of_another_game_is_said_or_printed(open_table, game):
    table, answers = played(open_table, game)
    answers += [
        table.play(line) for line in ("session end", "next", "show", "show kira", "show crew")
    ]
    text = "\n".join([*answers, words_of(documents(players(table)))])
    assert len(text) > 30_000
    assert re.findall(rf".{{0,30}}\b(?:{OF_OTHER_GAMES[game]})\b.{{0,30}}", text, re.I)[:9] == []


@pytest.mark.parametrize("game", FIRST_OF)
def test_the_help_of_its_own_commands_has_no_word_of_another_game(open_table, game):
    table = open_table(game)
    names = [n for _, its, names in CATALOG.sections(table.state.game) if its for n in names]
    text = "\n".join(table.play(f"help {name}") for name in names)
    words = OF_OTHER_GAMES[game].replace("|jobs?", "")
    assert re.findall(rf".{{0,30}}\b(?:{words})\b.{{0,30}}", text, re.I) == []


@quick_run_takes(1)
@pytest.mark.parametrize("game", FIRST_OF)
def test_each_sheet_is_one_clean_page(open_table, game):
    table, _ = played(open_table, game)
    for words in (["sheet", "kira"], ["sheet", "crew"], ["sheet", "character", "--blank"]):
        printed = Printed(table, *words)
        assert (printed.pages, printed.faults()) == (1, []), words
    assert Printed(table, "reference").faults() == []


@quick_run_takes(1)
@pytest.mark.parametrize(
    ("game", "playbook", "wanted"),
    [
        (
            "salt-road",
            "wayfinder",
            "Star Lore|Cold Read|brass astrolabe|the harder road|Oath|Notes",
        ),
        (
            "cloud-barges",
            "lookout",
            "Far Sight|Head for Heights|Spyglass|saw trouble|Friends|Rivals",
        ),
        ("cloud-barges", "packet", "The Mail Goes Through|Sorting room|on time"),
    ],
)
def test_a_playbooks_blank_has_its_content(open_table, game, playbook, wanted):
    printed = Printed(open_table(game), "sheet", playbook, "--blank")
    assert (printed.pages, printed.lacks(*wanted.split("|"))) == (1, [])


@pytest.fixture
def crowded(open_table):
    """A game with as many stats, tracks and fields as a file can have."""
    kinds = ["switch"] * 12 + ["number"] * 12 + ["text"] * 10 + ["list"] * 6
    fields = "\n".join(f'box{n}x = {{ type = "{kind}" }}' for n, kind in enumerate(kinds))
    tracks = "\n".join(f"track{n}x = 6" for n in range(20))
    stats = [f"stat{n}x" for n in range(12)]
    Path("big.toml").write_text(
        f'engine = "pbta"\nstats = {stats}\n[fields]\n{fields}\n[tracks]\n{tracks}'
    )
    table = open_table()
    table.play("new Big --game big.toml", "add Jo box11x=yes box23x=77 track19x=5 box39x=Last")
    return table


def test_the_largest_game_loses_nothing_on_paper(crowded):
    printed = Printed(crowded, "sheet", "jo")
    names = [*(f"box{n}x" for n in range(34)), *(f"track{n}x" for n in range(20))]
    assert (printed.lacks(*names, "77", "Last"), printed.faults()) == ([], [])


def test_the_largest_games_form_is_read_back(crowded):
    values = {"Box10x": True, "Box11x": False, "Box23x": "3"}
    crowded.play(f"import {filled_in(form_of(crowded, 'jo'), values)}")
    jo = crowded.character("jo")
    assert (jo.box10x, jo.box11x, jo.box23x) == (True, False, 3)


def test_a_form_of_a_2d6_game_is_read_back(open_table):
    table = open_table("salt-road")
    table.play("add Ilse wayfinder homeland=pans")
    values = {
        "Harm 1": True,
        "Sinew": "+2",
        "Renown": "-1",
        "Oath 1": "To return",
        "Sunstruck": True,
    }
    values |= {"Conditions 2, ticked": True, "Homeland 3, ticked": True, "Tongues 1, ticked": True}
    table.play(f"import {filled_in(form_of(table, 'ilse'), values)}")
    ilse = table.character("ilse")
    assert (ilse.harm, ilse.stats["sinew"], ilse.name_day, ilse.oath) == (1, 2, -1, "To return")
    assert (ilse.conditions, ilse.homeland, ilse.tongues) == (["shaken"], "The Coast", ["Trade"])
    assert ilse.sunstruck


def test_the_forms_of_a_pool_game_are_read_back(open_table):
    table = open_table("blades")
    table.play("add Arlo")
    values = {"Prowl 1": True, "Coin 1": True, "Friends 1": "Wyn"}
    table.play(f"import {filled_in(form_of(table, 'arlo'), values)}")
    values = {"Rep 1": True, "Turf 1": True, "Heat 1": True, "Lair": "A cistern", "Claims 1": "Inn"}
    table.play(f"import {filled_in(form_of(table, 'crew'), values)}")
    arlo, crew = table.shown["characters"]["arlo"], table.shown["crew"]
    assert (arlo["actions"]["prowl"], arlo["coin"], arlo["friends"]) == (1, 1, ["Wyn"])
    assert [crew[key] for key in ("rep", "turf", "heat", "lair", "claims")] == [
        1,
        1,
        1,
        "A cistern",
        ["Inn"],
    ]
