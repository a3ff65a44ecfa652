"""Any line ends in a result or in our own refusal, and the work is linear in its length."""

import sys
from contextlib import suppress

import pytest

from recorder.app.commands_table import GRAMMAR
from recorder.app.preview import preview
from recorder.campaign.parsed_line import ParsedLine
from recorder.language.completion import complete
from recorder.language.lines import portraits
from recorder.language.understanding import understand_at
from recorder.language.words import from_line
from rules.errors import Problem, Refusal
from tests.recorder.language.released_lines import TABLES, generated

# Each is repeated at its {}.
LONG_LINES = [
    "{} |kira ",
    "kira {}|with ",
    "kira {}|vault door ",
    "stress {}1|kira and ",
    "tick {}|alarm 1 ",
    "add {}|Aa ",
    "add Aa {}|look tall ",
    "set kira {}|hack = ",
    "set kira notes {}|the look ",
    "note {}secret|secret ",
    'note {}|"a” “b ',
    "kira 4: {}|push: ",
    "kira 4 {}|-m a ",
    "choose {}|gear and ",
    "clock new {}|4 ",
    "also {}|assist ",
    "amend 2 {}|amend 2 ",
    "{}kira 4|secret ",
]


@pytest.fixture(params=TABLES)
def either(request, open_table):
    table = open_table(request.param)
    table.run(TABLES[request.param])
    return table


def fuzz_short_forms(table, count):
    """Whatever is offered must be recorded as it is. Returns how many lines were offered."""
    offers = 0
    for line in generated(table.state.game.key, count):
        try:
            *before, typed = from_line(line)
            complete(GRAMMAR, before, typed.text, table.state)
            preview(line, table.state)
            offers += try_and_take_back(table, line)
        except Exception as error:
            raise AssertionError(line) from error
    return offers


def try_and_take_back(table, line):
    last = table.entry
    try:
        offered = table.do(line).instead
    except Problem as problem:
        offered = [problem.meant] if problem.meant else []
    try:
        table.play(*offered)
    except Problem:
        # Only a line of play can be tried out before it is offered.
        assert not isinstance(
            understand_at(GRAMMAR, from_line(offered[-1]), table.state), ParsedLine
        )
    for number in range(table.entry, last, -1):
        with suppress(Problem):
            table.play(f"undo {number}")
    return bool(offered)


def test_mangled_short_forms_end_in_a_result_or_a_refusal_and_offers_work(either):
    assert fuzz_short_forms(either, 300) > 30


def calls_made(table, line):
    calls = 0

    def count(*event):
        nonlocal calls
        calls += 1

    sys.setprofile(count)
    try:
        with suppress(Problem):
            table.do(line)
    finally:
        sys.setprofile(None)
    return calls


@pytest.mark.parametrize("pattern", LONG_LINES)
def test_four_times_the_words_are_at_most_five_times_the_work(either, pattern):
    form, repeated = pattern.split("|")
    short, long = (calls_made(either, form.format(repeated * n)) for n in (100, 400))
    assert long < 5 * short


@pytest.mark.parametrize("name", ["kira", "kira vance"])
def test_a_refused_file_is_read_once(open_table, monkeypatch, name):
    table, reads = open_table("sv"), []
    table.run(TABLES["sv"])

    def refuse(file):
        reads.append(file)
        raise Refusal("It is no picture.")

    monkeypatch.setattr(portraits, "read_portrait", refuse)
    assert table.shell("portrait", *name.split(), "kira.png")[0] == 1
    assert reads == ["kira.png"]
