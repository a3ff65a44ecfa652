from contextlib import suppress

import pytest

from rules.errors import Problem


@pytest.fixture
def cast(table):
    table.play("add Kira hack=1", "add Noteworthy", "add Strix", "clock new Vault 8", "gambit 2")
    return table


def test_short_and_long_forms_are_the_same_roll(cast):
    cast.play("roll Kira hack desperate --push --clock=Vault --assist strix 6")
    long = cast.state
    cast.play("undo", "KI ha desp pu cl va ass st 6")
    assert cast.json("log --all")[-1]["events"] == cast.json("log --all")[-3]["events"]
    assert cast.state.characters == long.characters


def test_a_flag_cut_short_to_a_small_word_is_not_dropped(cast):
    status, out, _ = cast.shell("kira", "hack", "as", "st", "6")
    assert status == 2 or "Strix assists" in out


def test_the_fields_of_a_second_name_do_not_go_to_the_first(cast):
    cast.play("set kira look=Tall strix look=Short")
    assert (cast.character("kira").look, cast.character("strix").look) == ("Tall", "Short")


def test_a_first_word_is_an_exact_command_then_a_character_then_a_commands_prefix(cast):
    assert "Note:" in cast.play("note hack 4 4")
    assert "Noteworthy · Hack" in cast.play("notew hack 4 4")
    assert "stress 0 → 1" in cast.play("stre kira 1")
    assert "gambits 2 → 3" in cast.play("gambits +1")


def test_a_character_named_like_a_command_is_told_how_to_roll(cast):
    assert "`roll Tick`" in cast.play("add Tick")


def test_a_note_is_never_read_for_dashless_flags(cast):
    cast.play('note a secret force, - 2 or -3 -- and "a quote" too')
    assert cast.json("log")[-1]["told"] == ['Note: a secret force, - 2 or -3 -- and "a quote" too']


def test_a_text_that_ends_in_the_name_of_a_flag_needs_quotes(cast):
    assert "could be --armor, or a part of the text" in cast.refuse("harm kira 1 dented armor")
    cast.play('harm kira 1 "dented armor"')
    assert cast.character("kira").harm["1"] == ["dented armor"]


@pytest.mark.parametrize("flag", ["--secrte", "--sec", "-secrt", "—secrte", "--secret=no"])
def test_a_mistyped_flag_publishes_nothing(cast, flag):
    assert "--secret" in cast.refuse(f"note The mole is Kira {flag}")


@pytest.mark.parametrize("line", ["stress kira 2 hiden", "kira hack 4 privat", "heat 1 secert"])
def test_a_mistyped_word_of_secrecy_is_not_published_as_a_reason(cast, line):
    with suppress(Problem):
        assert cast.do(line).entry.secret


def test_a_quoted_flag_is_text(cast):
    cast.play('note "--secret"', 'kira hack 4 -m "--force it"')
    assert [(row["secret"], row["forced"]) for row in cast.json("log")[-2:]] == [(False, False)] * 2


@pytest.mark.parametrize(
    ("arguments", "status", "way_out"),
    [
        ("stress zed 1", 1, "Kira, Noteworthy or Strix"),
        ("kira hack 7", 1, "1 to 6"),
        ("kira sc", 1, "scramble or scrap"),
        ("kira hack risky desperate", 2, "Give one"),
        ("kira hack assist strix assist notew 4", 2, "given twice"),
        ("kira hack gambit gambit 4", 2, "given twice"),
        ("kira consrt 4", 2, "Did you mean: kira consort 4"),
        ("trauma kira", 2, "condition is missing"),
        ("consequence kira harm", 1, "reduced-effect"),
        ("kira hack +1", 2, "+1d"),
        ("kira hack --clock", 2, "needs a value"),
        ("stress kira", 2, "For example"),
        ("stress kira 99999999999999999999", 1, "1,000,000,000"),
        ("sessoin start", 2, "Did you mean: session start"),
        ("session", 2, "Did you mean: session start"),
        ("reload kira", 1, "the squad game"),
        ("show --campaign x", 2, "before the command"),
        ("note \udcff", 2, "UTF-8"),
    ],
)
def test_bad_input_names_the_way_out_and_writes_nothing(cast, arguments, status, way_out):
    before = cast.path.read_bytes()
    got, out, errors = cast.shell(*arguments.split())
    assert (got, out, cast.path.read_bytes()) == (status, "", before)
    assert way_out in errors
    assert "Nothing was recorded." in errors


def test_a_missing_field_is_refused_in_a_game_that_has_few(squad):
    assert "field is missing" in squad.refuse("house --")


def test_the_other_games_command_is_refused_by_name(squad):
    assert "`stress` is a command of Scum and Villainy" in squad.refuse("stress ghost 1")


def test_an_answer_says_what_changed(cast):
    cast.play("session start")
    assert cast.play("kira hack push assist strix 6 4 2 clock vault") == (
        "#8 Kira · Hack · risky, standard    [6] 4 2    SUCCESS (public)\n"
        "    3 dice: Hack 1, push, Strix assists\n"
        "    Kira stress 0 → 2 · Strix stress 0 → 1 · gambits 2 → 3 · Vault ■■□□□□□□ 0 → 2/8\n"
    )
    assert cast.play("stress kira -1") == "#9 Kira stress 2 → 1 (public)\n"


def test_users_text_cannot_drive_the_terminal(cast):
    cast.shell("add", "[red]\x1b[2J\u202eEvil", "notes=a\nb")
    for command in (
        ["show"],
        ["show", "[red"],
        ["log"],
        ["show", "--json"],
        ["stress", "quentin", "1"],
    ):
        _, out, errors = cast.shell(*command)
        assert "[red]" in out + errors
        assert not {"\x1b", "\u202e"} & set(out + errors)


def test_show_is_a_sheet_that_reads_at_a_glance(table):
    table.play(
        "add Kira playbook=pilot stress=3 traumas=cold", "harm kira 2 Limp", "clock new Alarm 4"
    )
    assert table.play("show") == (
        "Test · before the first session · entry 4\n"
        "\n"
        "Kira · Pilot\n"
        "  stress       ■■■□□□□□□ 3/9 · armor left 1 · cred 0\n"
        "  harm         2: Limp (−1d)\n"
        "  actions      Rig 1 · Helm 2\n"
        "  traumas      Cold\n"
        "\n"
        "Crew\n"
        "  gambits      0 · cred 0\n"
        "  heat         Rin □□□□□□□□ 0/8 · wanted 0 · here\n"
        "  to resist    #3 Kira: harm (Limp)\n"
        "\n"
        "Alarm  □□□□ 0/4\n"
    )


def test_the_answer_shows_the_words_that_were_taken_for_the_story(cast):
    assert "Story: hacks the old lock" in cast.play("kira hacks the old lock, 4")
    assert "Story" not in cast.play("kira hack 4: Hacks the old lock")
