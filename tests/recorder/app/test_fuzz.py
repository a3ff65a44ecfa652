"""Any input ends in a result or in our own error, and a result audits as its answer said."""

import random
import tomllib
from contextlib import chdir, suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recorder.app.commands_table import CATALOG
from recorder.language.words import from_line
from rules.errors import Problem
from rules.gamefiles.reading import shipped, shipped_text
from rules.pbta.expressions import read_expression
from rules.pbta.movefile import read_moves
from tests.effort import quick_run_takes, sized
from tests.invented import CAST, OPENINGS
from tests.mangling import mangle

ODD_WORDS = [
    *CAST,
    "crew",
    "house",
    "alarm",
    "vault",
    "sniper",
    "marl",
    "none",
    "to",
    "crit",
    "0",
    "1",
    "2",
    "6",
    "7",
    "-1",
    "+3",
    "=2",
    "999999999",
    "-0",
    "1,1",
    ",",
    "+1d",
    "-9d",
    "3d",
    "2d6",
    "1=dex",
    "dex=",
    "dex=4,4",
    "=",
    '""',
    '" "',
    "--",
    "-",
    "—",
    "#",
    "²",
    "٣",
    "İ",
    "ß",
    "\x00",
    "a.b",
    "..",
    "heat.=1",
    "name=",
    "bond.x=1",
    "system=",
    "systems=",
    "traumas=",
    "harm.1=x",
    "load=",
    "ship=",
    "moves=x",
    "weapons=,",
    "contacts+=",
    "--force",
    "--secret",
    "tick:",
    "heat:0",
    "stress_max=1",
    "heat_max=1",
    "wanted_max=9",
    "--all",
    "--json",
    "adv",
    "dis",
    "--stat",
    "--for",
    "xp",
    "harm",
    "gang",
    "playbook=",
    "conditions+=x",
    "turf=9",
    "tier=0",
]
# These are slow, replace the campaign, take over the terminal or wait for input.
NOT_FUZZED = {"Start", "Print", "Keep"}


def mutated(words, chance):
    for _ in range(chance.choice([0, 1, 1, 2, 3])):
        at = chance.randrange(1, len(words) + 1)
        words[at : at + chance.randint(0, 1)] = chance.sample(ODD_WORDS, chance.randint(0, 1))
    return " ".join(words)


def fuzz_lines(table, game, seed, count, left_out=NOT_FUZZED):
    chance = random.Random(seed)
    sections = (names for heading, _, names in CATALOG.sections() if heading in left_out)
    left_out_names = {name for names in sections for name in names}
    examples = [
        example.replace("~/", "")  # Nothing may be written in the real home folder.
        for name in CATALOG.of(table.state.game).rows
        if name not in left_out_names
        for example in CATALOG.of(table.state.game).load(name).examples
    ]
    cast = dict(zip(["ghost", "patch", "anvil", "sol", "bram"], CAST * 2, strict=False))
    table.play(*OPENINGS[game])
    expected = set()
    # `vault` and `prep` write files, and may be aimed at "..".
    inner_folder = table.path.parent / "written" / "inner"
    inner_folder.mkdir(parents=True)
    for _ in range(count):
        line = mutated(
            [cast.get(w.typed, w.typed) for w in from_line(chance.choice(examples))], chance
        )
        try:
            with suppress(Problem), chdir(inner_folder):
                expected |= knock_on_of(table.do(line))
        except Exception as error:
            raise AssertionError(f"seed {seed}: {line}") from error
    # Only a correction can make an entry stop fitting, and its answer then says so.
    assert set(table.findings) <= expected, f"seed {seed}"


def knock_on_of(outcome):
    return {finding.entry for finding in outcome.reports[0].findings} if outcome.entry else set()


@quick_run_takes(2)
@pytest.mark.parametrize(
    ("game", "seed"), [(game, n) for game in OPENINGS for n in range(sized(1, 3))]
)
def test_mangled_lines_end_in_a_result_or_our_own_error(open_table, game, seed):
    table = open_table(game)
    fuzz_lines(table, game, seed, sized(120, 600))
    assert table.entry > sized(20, 60)


@quick_run_takes(2)
@pytest.mark.parametrize("game", OPENINGS)
def test_whatever_is_recorded_of_mangled_play_audits_clean(open_table, game):
    """With no corrections, whose knock-on could pass off a wrong entry as one of their own."""
    table = open_table(game)
    fuzz_lines(table, game, 3, sized(120, 800), NOT_FUZZED | {"Correct"})
    assert table.entry > sized(20, 60)
    # An assist that comes after its roll amends that roll.
    assert {entry["op"] for entry in table.json("log --all")} <= {"play", "amend"}
    assert (table.json("audit")["ok"], table.findings) == (True, [])


@given(st.text(st.sampled_from("0123456789dD+-− x"), max_size=12))
@settings(max_examples=300)
def test_any_dice_expression_is_read_or_refused(text):
    with suppress(Problem):
        expression = read_expression(text)
        assert len(expression.dice) <= 50
        assert all(sides >= 2 for sides in expression.sides)


TOML_VALUES = st.recursive(
    st.one_of(
        st.integers(),
        st.booleans(),
        st.dates(),
        st.floats(),
        st.sampled_from(["", "wounds", "mc", "`"]),
    ),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            st.sampled_from(["do", "text", "effects", "picks", "choices", "x`\n"]),
            inner,
            max_size=2,
        )
    ),
    max_leaves=4,
)


@given(st.data())
@settings(max_examples=150)
def test_any_move_file_is_read_or_refused_by_name(data):
    moves = tomllib.loads(shipped_text("squad"))["move"]
    document = {"move": [data.draw(st.sampled_from(moves))]}
    mangle(data, document, TOML_VALUES, depth=3)
    try:
        assert len(read_moves(document, "ours.toml", shipped("squad"))) == 1
    except Problem as problem:
        assert "ours.toml" in problem.message
