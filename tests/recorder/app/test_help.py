import re

import pytest

from recorder.app.commands_table import CATALOG
from recorder.app.execute import Lines
from recorder.app.hints.topics import commands_called
from recorder.language.vocabulary import every_phrase
from tests.effort import quick_run_takes
from tests.invented import OPENINGS

COMMANDS = [(game, name) for _, game, names in CATALOG.sections() for name in names]


@quick_run_takes(2)
@pytest.mark.parametrize("game", OPENINGS)
def test_every_command_has_a_page_with_examples(open_table, game):
    table = open_table(game)
    for name in CATALOG.of(table.state.game).rows:
        status, out, _ = table.shell(*name.split(), "--help")
        example = CATALOG.of(table.state.game).load(name).examples[0]
        assert (status, f"Examples:\n  crewlog {example}" in out) == (0, True), name


def test_every_listed_command_has_help_where_there_is_no_campaign(open_table):
    table = open_table()
    for game, name in COMMANDS:
        status, out, _ = table.shell(*name.split(), "--help")
        assert (status, f"crewlog {CATALOG.of(game).load(name).examples[0]}" in out) == (0, True), (
            name
        )


def test_the_main_help_says_which_commands_are_whose(open_table):
    shared, sv, squad = open_table().shell("--help")[1].split(" only:\n")
    assert shared.endswith("Scum and Villainy") and sv.endswith("The squad game")
    assert ("  undo " in shared, "  resist " in sv, "  choose " in squad) == (True, True, True)
    assert "  incarcerate " in squad.partition("More for Blades in the Dark")[2]


@pytest.mark.parametrize("asking", [["help"], ["--help"], ["?"], ["help", "all"]])
def test_the_help_of_a_game_from_a_file_lists_only_its_own_commands(open_table, asking):
    listed = open_table("night-shift").shell(*asking)[1]
    assert "Night Shift:" in listed and " luck " in listed
    assert not re.search("Scum|squad| resist | bitcreds | jam ", listed)


@pytest.mark.parametrize("game", OPENINGS)
def test_a_campaigns_help_fits_a_screen_and_names_every_command(open_table, game):
    table = open_table(game)
    text, commands = table.play("help"), CATALOG.of(table.state.game)
    assert len(text.splitlines()) <= 30 and max(map(len, text.splitlines())) < 80
    assert set(commands.first_words) <= set(text.split())
    assert all(f"  {name} " in table.play("help all") for name in commands.rows)


def commands_in(text):
    pages = re.findall(r"^Usage: crewlog ([a-z -]+?)(?: [A-Z\[])", text, re.MULTILINE)
    return pages or re.findall(r"^  (\S+(?: \S+)?)  ", text, re.MULTILINE)


@pytest.mark.parametrize("asking", ["help", "?"])
@pytest.mark.parametrize(
    ("words", "first"),
    [
        *(("harm", "harm"), ("injury", "harm"), ("WOUNDS", "harm"), ("oops", "undo")),
        *(("job done", "job end"), ("new clock", "clock new"), ("countdown", "clock new")),
        *(("money", "cred"), ("intel", "gather"), ("armour", "armor"), ("entang", "entanglement")),
        *(("push", "roll"), ("--push", "roll"), ("devil's bargain", "roll"), ("db", "roll")),
        *(("desperate", "roll"), ("prowess", "resist"), ("kira", "roll"), ("hidden", "note")),
        *(("kira takes 2 stress", "stress"), ("played by", "set"), ("history", "log")),
        *(("absent", "set"), ("kill", "set")),
    ],
)
def test_a_command_is_found_by_any_word_for_it(table, asking, words, first):
    table.play("add Kira")
    assert commands_in(table.play(f"{asking} {words}"))[0] == first


def test_every_verb_of_the_vocabulary_finds_its_command(table):
    commands = CATALOG.of(table.state.game)
    for phrase in every_phrase("", "fitd"):
        text = " ".join(phrase.words)
        if phrase.role == "verbs" and phrase.of in commands.by_key and "~" not in text:
            found = commands_called(commands, text)
            spellings = {text, " ".join(reversed(phrase.words))}  # As in `new clock`.
            is_anothers_name = text in commands.first_words or spellings & set(commands.rows)
            assert is_anothers_name or set(commands.by_key[phrase.of]) <= set(found), text


def test_a_synonym_is_found_where_there_is_no_campaign(open_table):
    assert commands_in(open_table().shell("?", "revert")[1]) == ["undo"]
    assert commands_in(open_table().shell("help", "injury")[1]) == ["harm"]


def test_another_games_command_is_said_to_be_that(table):
    assert "is a command of the squad game" in table.refuse("help choose")


def test_a_mistyped_topic_is_offered_put_right(table):
    assert table.refuse("help hram").endswith("Did you mean: help harm")


@pytest.mark.parametrize(
    "line",
    [
        *("note Ask for --help", "kira hack 6 4: Calls --help", "kira hack -m Calls --help"),
        *("amend 2 note Ask for --help", "kira hack 6 4 —help", "harm kira 1 Needs --help"),
    ],
)
def test_a_story_is_not_lost_to_a_help_flag(table, line):
    table.play("add Kira hack=2")
    assert "has a story in it" in table.refuse(line)


def test_a_file_cannot_ask_for_help(table):
    for line in ("help", "? harm", "harm --help"):
        assert "A file cannot ask for help" in table.refuse(Lines(line, "the text"))
