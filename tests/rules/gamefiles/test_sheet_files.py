"""The sheet files of Foundry's PbtA system."""

from pathlib import Path

import pytest

from rules.core.game import Option
from rules.gamefiles.reading import read_game
from tests.table import GAMES, game_of


@pytest.fixture
def roofs(open_table):
    table = open_table("sheet-file")
    table.play("add Jo daring=1 home=roofs tools=rope wary=yes")
    return table


def test_stats_and_attributes_are_taken(roofs):
    sheet = roofs.shown["characters"]["jo"]
    assert sheet["stats"] == {"daring": 1, "guile": 0, "renown": 0}
    assert sheet["tracks"] == {"bruises": 0, "improvement": 0, "coins": 2}
    assert (sheet["home"], sheet["tools"], sheet["wary"]) == ("Roofs", ["Rope"], True)
    roofs.play("bruises jo 9", "xp jo 5", "advance jo guile")
    assert (roofs.character("jo").bruises, roofs.character("jo").stats["guile"]) == (4, 1)


@pytest.mark.parametrize(
    ("dice", "said"),
    [("2 3", "6: TROUBLE"), ("3 3", "7: CLOSE CALL"), ("4 5", "10: CLEAN"), ("6 5", "12: PERFECT")],
)
def test_the_bands_are_taken_with_their_labels(roofs, dice, said):
    assert said in roofs.play(f"jo daring {dice}")


def test_a_condition_has_its_modifier_and_the_sum_its_limit(roofs):
    roofs.play("condition jo rattled", "jo daring 4 4")
    assert roofs.last_roll.total == 7
    roofs.play("jo guile +9 4 4")
    assert roofs.last_roll.total == 12


def test_whatever_is_not_taken_is_listed(open_table):
    answer = open_table().shell("new", "Roofs", "--game", GAMES / "sheet-file.toml")[1]
    for key in ("attributesTop.hunch", "character.moveTypes", "npc", "stats.name"):
        assert f"{key}: " in answer


def test_it_is_exported_as_a_game_file_that_can_be_given_moves(roofs):
    roofs.play("games export -o ours.toml")
    assert "plays by that file already" in roofs.refuse("games load ours.toml")
    with Path("ours.toml").open("a", encoding="utf-8") as file:
        file.write('\n[[move]]\nname = "Leap"\nstat = "daring"\n')
    roofs.play("games load ours.toml", "jo leap 4 4")
    assert (roofs.last_roll.total, roofs.state.game.stats) == (9, game_of("sheet-file").stats)


@pytest.mark.parametrize(
    ("ranges", "starts"),
    [
        ({"low": "9-", "mid": "10-14", "high": "15+"}, (10, 15, None)),
        ({"failure": "6-", "success": "7+"}, (7, 7, None)),
        ({"success": "10+", "partial": "7–9", "failure": "6-", "critical": False}, (7, 10, None)),
        ({"failure": "nonsense"}, (7, 10, None)),
    ],
)
def test_other_ranges(ranges, starts):
    results = {key: {"range": given} for key, given in ranges.items()}
    document = {"rollFormula": "2d10", "rollResults": results, "character": {"stats": {"a": "A"}}}
    scale = read_game(document, "", "theirs.toml").game.scale
    assert (scale.dice, (scale.partial, scale.success, scale.critical)) == ((10, 10), starts)


def test_an_attribute_with_a_name_of_the_engines_is_kept_under_another():
    character = {"stats": {"a": "A"}, "attributesTop": {"conditions": {"type": "LongText"}}}
    read = read_game({"character": character}, "", "theirs.toml")
    assert [box.name for box in read.game.character.boxes] == ["conditions_notes"]
    assert any("called conditions_notes" in note for note in read.notes)


def read_with(attributes, **others):
    results = {"failure": {"range": "6-"}, "success": {"range": "7+"}}
    character = {"stats": {"grit": "Grit"}, "attributes": attributes} | others.pop("more", {})
    return read_game({"rollResults": results, "character": character, **others}, "", "theirs.toml")


@pytest.mark.parametrize(
    ("option", "made"),
    [
        ("Serious -1", ("Serious", -1, "", (), 1)),
        ("Grave (-2) | 2", ("Grave", -2, "", (), 2)),
        ("Lame (−1GRIT)", ("Lame", -1, "", ("grit",), 1)),
        ("Lame (Grit -1)", ("Lame", -1, "", ("grit",), 1)),
        ("Dazed (disadvantage on Grit)", ("Dazed", 0, "dis", ("grit",), 1)),
        ("Shy (-2 to flirt)", ("Shy", 0, "", (), 1)),
        ("Harm 4-5", ("Harm 4-5", 0, "", (), 1)),
        ({"label": "Sore -1", "tooltip": "It aches."}, ("Sore", -1, "", (), 1)),
    ],
)
def test_a_conditions_text_gives_its_modifier(option, made):
    read = read_with({"ills": {"type": "ListMany", "condition": True, "options": [option]}})
    [one] = read.game.conditions.values()
    assert (one.label, one.modifier, one.edge, one.rolls, one.boxes) == made
    assert bool(read.notes) == (one.label == "Shy")


def test_a_list_that_says_it_is_no_condition_is_a_field():
    given = {"type": "ListMany", "condition": False, "options": ["Worn -1"]}
    game = read_with({"carCondition": given}).game
    assert (game.conditions, game.character.boxes[0].options) == ({}, ("Worn -1",))


def test_options_keep_their_tooltips_and_repeats():
    options = [{"label": "Rope", "tooltip": "Ten yards"}, "Map", "Map", "LEFT|0", "Arm"]
    read = read_with({"kit": {"type": "ListMany", "options": [*options, "RIGHT|0", "Arm"]}})
    assert read.game.character.boxes[0].details == {
        "Rope": Option("Ten yards"),
        "Map": Option(boxes=2),
        "Arm": Option(heading="LEFT"),
        "Arm (RIGHT)": Option(heading="RIGHT"),
    }


def test_labels_ends_and_descriptions_are_taken():
    attributes = {"look": {"type": "LongText", "label": "Style"}, "fame": {"type": "Track"}}
    own = read_with(attributes, more={"description": {"past": {"label": "History"}}}).game.character
    assert own.relabelled["look"].label == "Style"
    assert [(track.low, track.high) for track in own.tracks] == [(-3, 5)]
    assert [(box.name, box.label, box.kind) for box in own.boxes] == [
        ("past", "History", "paragraph")
    ]


def test_a_type_named_for_the_group_is_its_sheet():
    game = read_with({}, team={"attributes": {"pool": {"type": "Clock", "max": 6}}}).game
    assert (game.group, game.crew.tracks[0].high) == ("team", 6)


@pytest.mark.parametrize("junk", [0, True, "", "x|y", [], [[]], [{}], {}, {"a": {}}, 1.5, "|0"])
def test_a_value_of_any_shape_is_taken_or_listed(junk):
    keys = ("label", "description", "default", "max", "options", "condition", "positive")
    for kind in ("Number", "Track", "Roll", "ListOne", "ListMany", "Checkbox", "LongText"):
        for name in ("look", "conditions"):
            given = {"type": kind} | dict.fromkeys(keys, junk)
            read_with({name: given}, statToggle=junk, more={"description": junk})
            read_with({name: {"type": kind, "options": [junk]}}, statToggle={"modifier": junk})
