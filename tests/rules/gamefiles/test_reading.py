"""A game's file is read, or refused with the file, the key and the way out."""

import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recorder.app.commands_table import CATALOG
from recorder.imports.game_files import LARGEST_GAME, game_named
from rules.core.game import game_from
from rules.engines import starting_state
from rules.errors import Problem
from rules.gamefiles.reading import read_game, shipped_text
from rules.titles import TITLES
from tests.effort import quick_run_takes
from tests.mangling import mangle
from tests.table import GAMES, game_of

TEXTS = {path.stem: path.read_text("utf-8") for path in sorted(GAMES.glob("*.toml"))}
TEXTS |= {key: shipped_text(key) for key in TITLES}


def refusal_of(table, text):
    Path("ours.toml").write_text(text, "utf-8")
    status, _, errors = table.shell("new", "Ours", "--game", "ours.toml")
    assert (status, table.path.exists()) == (1, False)
    assert "ours.toml" in errors
    return errors


@pytest.mark.parametrize(
    ("game", "old", "new", "said"),
    [
        ("night-shift", 'engine = "pbta"', "", "key engine: it is missing; write"),
        ("night-shift", '"pbta"', '"gurps"', 'it must be "fitd" or "pbta", not "gurps"'),
        (
            "night-shift",
            "fields =",
            "feilds =",
            "feilds: there is no such key here; did you mean fields",
        ),
        ("night-shift", "max = 7", 'max = "7"', "tracks.harm.max: it must be a whole number"),
        (
            "night-shift",
            "start = 3",
            "start = 4",
            "tracks.luck.start: it must be a whole number from 0 to 3",
        ),
        ("night-shift", '"wits", "heart"', '"wits", "Wits"', '"Wits" is there twice'),
        ("night-shift", '"heart", "odd"]', '"heart", "odd", "name"]', "crewlog keeps for itself"),
        ("night-shift", '["haunt"]', '["luck"]', '"luck" is taken by fields[1]'),
        ("night-shift", "odd = 2", "weird = 2", "playbooks.medium.stats.weird: it must be"),
        ("night-shift", 'stat = "grit"', 'stat = "cool"', 'move "Stand Your Ground", field stat'),
        ("night-shift", 'track = "xp"', 'track = "exp"', "key on_failure[1].track: it must be"),
        ("night-shift", 'short = "read"', 'short = "wits"', "a stat or an earlier move"),
        ("night-shift", "[tracks]", "[tracks", "line"),
        (
            "salt-road",
            "[[move]]",
            "[[moves]]",
            "key moves: there is no such key here; did you mean",
        ),
        ("salt-road", "abilities = [\n", "moves = [\n", "wayfinder.moves: there is no such key"),
        ("salt-road", "from = 10", "from = 5", "bands: they start at 7, 5 and 12"),
        ("salt-road", '["Star Lore"]', '["Star Law"]', "wayfinder.starts_with[1]: it must be"),
        ("salt-road", 'for = ["scout"]', 'for = ["spy"]', "abilities[1].for[1]: it must be"),
        ("salt-road", "camels = {}", "camels = { min = 1 }", "crew.tracks.camels.min"),
        (
            "cloud-barges",
            '"ship", "gambits"',
            '"gambits"',
            'key ship: it counts only with "ship" in uses',
        ),
        ("cloud-barges", '"haggle", "rally"', '"haggle", "push"', "means something else in a roll"),
        ("cloud-barges", '"haggle", "rally"', '"haggle", "steer"', '"steer" is taken by'),
        ("cloud-barges", 'action = "mend"', "", "healing.action: it is missing"),
        ("cloud-barges", "stress_max", "stres_max", "rules.stres_max: this game has no such rule"),
        ("cloud-barges", '"Blockade", "Arrest"', '"Arrest"', "entanglements.rows.1: a row has"),
        ("cloud-barges", 'by = "port"', "", "heat by place needs both"),
        ("blades", '"rep", "cohorts"', '"cohorts"', 'so add "rep"'),
    ],
)
def test_a_mistake_is_refused_with_the_file_and_the_key(open_table, game, old, new, said):
    assert old in TEXTS[game]
    assert said in refusal_of(open_table(), TEXTS[game].replace(old, new, 1))


@pytest.mark.parametrize(
    ("more", "said"),
    [
        (f"stats = {[f's{n}' for n in range(13)]}", "12 is the most"),
        (f'stats = ["a"]\nfields = {[f"f{n}" for n in range(41)]}', "40 is the most"),
        (f'stats = ["a"]\ncredit = "{"x" * 2001}"', "2,000 characters at most"),
        (f'stats = ["a"]\n#{"x" * LARGEST_GAME}', "ours.toml"),
        ('stats = ["a"]\ndice = "99d999"', "1 to 3 dice"),
        (f"stats = {'[' * 500}{']' * 500}", "ours.toml"),
    ],
    ids=["stats", "fields", "text", "bytes", "dice", "depth"],
)
def test_a_file_is_bounded(open_table, more, said):
    assert said in refusal_of(open_table(), f'engine = "pbta"\n{more}\n')


def test_a_file_as_windows_saves_it_is_the_same_game():
    text = TEXTS["night-shift"].replace("Warden", "Wärter")
    Path("clean.toml").write_text(text, "utf-8")
    Path("saved.toml").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert game_named("saved.toml") == game_named("clean.toml")


@pytest.mark.parametrize("key", [key for key in TEXTS if key != "sheet-file"])
def test_a_game_is_the_same_once_it_has_been_stored(key):
    game = game_of(key)
    assert game_from(type(game), game.definition(), game.rules) == game


def test_a_track_with_a_commands_name_is_left_to_mark(open_table):
    table = open_table()
    Path("ours.toml").write_text('engine = "pbta"\nstats = ["a"]\ntracks = { undo = 3, luck = 3 }')
    assert "`mark WHO undo AMOUNT`" in table.shell("new", "Ours", "--game", "ours.toml")[2]
    table.play("add Jo", "mark jo undo 2", "luck jo 1", "luck jo 1", "undo")
    assert table.shown["characters"]["jo"]["tracks"] == {"undo": 2, "luck": 1}


_WORDS = [
    "",
    " ",
    "grit",
    "name",
    "xp",
    "harm",
    "undo",
    "ship",
    "a b",
    "2d6",
    "İ",
    "{x}",
    "a.b",
    "-",
]
VALUES = st.recursive(
    st.integers(-3, 12)
    | st.integers()
    | st.booleans()
    | st.dates()
    | st.floats()
    | st.sampled_from(_WORDS),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(
                [*_WORDS, "max", "type", "label", "for", "actions", "range", "options"]
            ),
            inner,
            max_size=3,
        )
    ),
    max_leaves=5,
)


@quick_run_takes(2)
@pytest.mark.parametrize("key", ["salt-road", "cloud-barges", "blades", "sheet-file"])
@given(data=st.data())
@settings(max_examples=150)
def test_any_file_gives_a_playable_game_or_is_refused_by_name(key, data):
    document = tomllib.loads(TEXTS[key])
    mangle(data, document, VALUES, depth=3)
    try:
        game = read_game(document, "", "ours.toml").game
    except Problem as problem:
        assert "ours.toml" in problem.message and problem.hint
    else:
        state = starting_state(game)
        assert state.game == game and game.is_sound()
        assert state.fields_of(state.new_character())
        assert all(CATALOG.of(game).load(name).examples for name in CATALOG.of(game).rows)
