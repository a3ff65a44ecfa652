"""A sheet makes room before it takes another page."""

import random
import re

import pytest

from exports.sheets.fitting.boxes import field, listing
from exports.sheets.fitting.column import Frame
from exports.sheets.fitting.page import fit
from tests.effort import quick_run_takes
from tests.exports.campaigns import prose
from tests.exports.paper import Printed, PrintedByBrowser, squeezed, table_of

FURTHER = Frame(160, 130)


def things(number, word="Item"):
    return [f"{word}{n}x" for n in range(number)]


def kit(gear):
    boxes = [
        listing("Tags", [], portrait=True),
        listing("Gear", things(gear)),
        listing("Notes", []),
    ]
    return fit([Frame(120, 80, boxes, "frame"), Frame(40, 80, [field("Look", "")])], FURTHER)


def boxes_in(column):
    return [box for _, run in column["runs"] for box in run]


def how_it_is_set(page):
    first, second = map(boxes_in, page["columns"])
    gear = next(box for box in first if box["title"] == "Gear")
    ways = {
        "no portrait": not page["columns"][0]["runs"][0][0],
        "no empty boxes": len(first) < 3,
        "pairs": len(gear["rows"][0]) == 2,
        "small": gear["small"],
        "another column": second[1:],
        "another page": page["pages"],
    }
    return [way for way, is_taken in ways.items() if is_taken]


def test_room_is_made_in_the_least_harmful_way_first():
    ways = dict.fromkeys(way for gear in range(1, 70) for way in how_it_is_set(kit(gear)))
    assert list(ways) == [
        *("no portrait", "no empty boxes", "pairs", "small", "another column", "another page")
    ]


def test_empty_boxes_are_given_up_one_at_a_time():
    kept = (len(boxes_in(kit(n)["columns"][0])) for n in range(1, 20))
    assert list(dict.fromkeys(kept))[:3] == [3, 2, 1]


def test_every_item_is_shown_once_and_in_order():
    for number in range(0, 200, 7):
        page = kit(number)
        columns = [*page["columns"], *(column for later in page["pages"] for column in later)]
        boxes = [box for column in columns for box in boxes_in(column)]
        assert [line["text"] for box in boxes for line in box["shown"]] == things(number)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_forty_short_items_of_gear_need_no_second_page(squad, paper):
    squad.play(f"add Ghost gear={','.join(things(40))} tags=Wanted notes=Tired")
    sheet = Printed(squad, "sheet", "ghost", "--paper", paper)
    assert (sheet.pages, sheet.lacks(*things(40)), sheet.faults()) == (1, [], [])


def crowding(game, chance):
    """Lines for a table whose sheets are anything from empty to overfull."""

    def text(most):
        words = [
            "a",
            "the",
            "Warden's",
            "of",
            "quietly",
            "machine,",
            "WIDE",
            "iii",
            "Ждать",
            "(2)",
            "remembers",
        ]
        return " ".join(chance.choices(words, k=chance.choice((0, 2, chance.randint(1, most)))))

    def items(most):
        number = chance.choice((0, 2, chance.randint(0, most)))
        return "; ".join(f"{text(chance.choice((2, 2, 25)))} N{n}" for n in range(number))

    lists = {"sv": "abilities items friends rivals", "squad": "moves gear tags cybernetics events"}
    texts = {"sv": "alias background look vice", "squad": "callsign crime look armour_worn"}
    for who in ("Ann", "Bo", "Cy"):
        yield f'add {who} notes="{text(200)}"'
        yield from (f'set {who} {name}="{items(22)}"' for name in lists[game].split())
        yield from (f'set {who} {name}="{text(25)}"' for name in texts[game].split())
        if game == "squad":
            yield from (
                f"set {who} weapons+=Gun{n},Ranged,Far,2d6" for n in range(chance.randrange(7))
            )
        else:
            yield f'set {who} harm.2="{text(20)}" harm.4="{text(3)}" cred=9 stash=45'
    yield f'set crew notes="{text(300)}"'
    yield from (f'clock new "{text(4)} C{n}" 6' for n in range(chance.randrange(30)))
    if game == "sv":
        yield from (f'set crew {name}="{items(14)}"' for name in ("modules.hull", "abilities"))
        yield from (f'faction new F{n} notes="{text(30)}"' for n in range(chance.randrange(8)))


@quick_run_takes(1)
@pytest.mark.parametrize(("game", "paper"), [("sv", "a4"), ("squad", "letter")])
def test_no_page_runs_over_in_either_printer(tmp_path, game, paper):
    with table_of(tmp_path, game, crowding(game, random.Random(1))) as table:
        sheets, by_browser = (
            printed(table, "sheet", "--paper", paper) for printed in (Printed, PrintedByBrowser)
        )
    assert sheets.faults() == []
    for text in map(squeezed, (*sheets.texts, *by_browser.texts)):
        is_first_page = re.search(
            "·(character|ship|service|roster)|clocksandfactions|gameclocks", text
        )
        assert is_first_page or re.search("continued(ann|bo|cy|ship|squad)", text)
        assert ("actionroll" in text or "2d6plus" in text) == bool(re.search("·(char|serv)", text))
    assert sheets.pages == by_browser.pages


def test_the_first_page_is_full_before_a_second_is_taken(squad):
    squad.play(f"add Ghost notes='{prose(6000, 'n')}'")
    sheet = Printed(squad, "sheet", "ghost")
    assert sheet.pages == 2 and "portrait" not in sheet.texts[0].lower()
    assert len(re.findall(r"n\d+", sheet.texts[0])) > 700


def test_empty_clocks_and_spare_rows_never_start_a_page(table):
    table.play(*(f"clock new Dial{n} 4" for n in range(17)))
    table.play(*(f"faction new Guild{n}" for n in range(11)))
    assert Printed(table, "sheet", "clocks").pages == 1
