"""The prompt in a real pseudo-terminal."""

import os
import re
import stat
from pathlib import Path

from tests.recorder.terminal.prompt.screen import CTRL_C, CTRL_D, CTRL_O, UP


def test_a_bad_roll_leads_by_single_keys_to_harm_and_resistance(crew, prompt):
    screen = prompt(crew).shows("stress Kira 0 · Dex 0 · gambits 2 · heat 0", "Alarm □□□□□□ 0/6")
    screen.type("ki\tha\tdesp push").shows("› kira hack desp push", "2 dice: Hack 1, push")
    screen.type(" 3 1\r").shows("FAILURE", "1 severe harm  2 serious complication")
    screen.type("1").has_line("› harm kira severe")
    screen.type("Shot\r").shows("1 insight 1d  2 prowess 1d", "Kira 2 (harm 3)")
    screen.type("2").has_line("› resist kira prowess")
    screen.type("4\r").shows("Kira 4 (harm 2)").type(CTRL_D)
    assert screen.exit_status() == 0
    assert crew.character("Kira Voss").harm["2"] == ["Shot"]
    assert "insight 1d" not in screen.text and "gambits 2 ·" not in screen.text


def test_a_squad_move_offers_its_picks_and_one_key_adds_the_enemy_named(convicts, prompt):
    screen = prompt(convicts).shows("wounds Ghost 0 · Anvil 0")
    screen.type("anvil supp 3 2\r").shows("Anvil picks 2:  1 a squadmate moves")
    screen.type("2").shows("2=ghost")
    screen.type("g\t4=sniper\r").shows("Ctrl-O adds Sniper as an ally or enemy")
    screen.type(CTRL_O).shows("Ghost 0 (+1 forward)", "Sniper 1")
    assert convicts.character("Sniper").npc


def test_a_refused_line_comes_back_to_be_edited_forced_or_dropped(crew, prompt):
    screen = prompt(crew).type("kira hack 6 4\r").shows("Ctrl-O takes: kira hack +1d 6 4")
    screen.has_line("› kira hack 6 4").type(" +1d\r").shows("#6 Kira Voss")
    screen.type("cred dex -1\r").shows("Ctrl-O records it anyway")
    screen.type(CTRL_O).shows("#7 Dex", "Forced:")
    screen.type("stress nobody +1\r").shows("Ctrl-O adds Nobody").type(CTRL_C).has_line("›")
    screen.type("dex scrap 6 clock hatch\r").shows("Ctrl-O makes the clock Hatch")
    screen.type(CTRL_O).has_line("› clock new Hatch").type("4\r").shows("Hatch ■■□□ 2/4")
    screen.type("note half a thought").has_line("› note half a thought").type(CTRL_C)
    screen.has_line("›").type("quit\r")
    assert screen.exit_status() == 0
    assert crew.entry == 9


def test_one_key_takes_the_line_that_a_refusal_offers_first(crew, prompt):
    screen = prompt(crew).type("kira hakc 6: Cuts in\r").shows("Ctrl-O takes: kira hack 6: Cuts in")
    screen.type(CTRL_O).shows("#6 Kira Voss")
    screen.type("note Vex lies secret\r").shows("Ctrl-O takes: note")
    screen.type(CTRL_O).shows("#7 Note: Vex lies")
    assert crew.campaign.log.entry(7).secret


def test_the_line_is_read_back_and_its_unknown_word_underlined(crew, prompt):
    def underlined():
        cells = screen.screen.buffer[screen.screen.cursor.y]
        return "".join(cells[x].data for x in range(80) if cells[x].underscore)

    screen = prompt(crew).type("secret dex takes 2 stress").shows("secret · Dex stress 0 → 2")
    screen.type(CTRL_C).has_line("›").type("stress  zork +1").until(lambda: underlined() == "zork")
    screen.shows('There is no character called "zork"')
    assert crew.entry == 5


def test_damage_at_a_target_offers_the_wound(convicts, prompt):
    screen = prompt(convicts).type("damage ghost 2d6 anvil 2 1\r").shows("Anvil is hit for 3")
    screen.type("1").has_line("› wound anvil +3").type("\r").shows("Anvil 3")


def test_a_paste_waits_at_its_refused_line_and_then_goes_on(crew, prompt):
    screen = prompt(crew).type("\x1b[200~stress dex +1\nheat x\ntick alarm\x1b[201~\r")
    screen.shows("1 more line waits").has_line("› heat x")
    assert crew.ticks("Alarm") == 0
    screen.type("\x7f2\r").shows("Dex 1 · gambits 2 · heat 2", "Alarm ■□□□□□ 1/6")


def test_what_another_terminal_writes_shows_without_disturbing_the_line(crew, prompt):
    screen = prompt(crew).type("note half").has_line("› note half")
    crew.play("stress dex +3")
    screen.shows("#6 meanwhile: stress dex +3", "Dex 3").has_line("› note half")


def test_history_outlives_the_prompt_privately_and_away_from_the_campaign(crew, prompt):
    assert (
        prompt(crew).type("note He lied --secret\r").shows("#6").type("exit\r").exit_status() == 0
    )
    prompt(crew).type(UP).has_line("› note He lied --secret")
    (kept,) = Path(os.environ["XDG_STATE_HOME"]).glob("crewlog/*.history")
    assert stat.S_IMODE(kept.stat().st_mode) == 0o600
    assert list(crew.path.parent.iterdir()) == [crew.path]


def test_a_narrow_plain_console_with_no_colour_and_no_home_still_works(crew, prompt):
    crew.play("add Oré")
    plain = {"NO_COLOR": "1", "PYTHONIOENCODING": "ascii", "XDG_STATE_HOME": str(crew.path)}
    screen = prompt(crew, columns=32, **plain).shows("stress Kira 0 | Dex 0 | Ore 0")
    screen.type("dex scrap 3 1\r").shows("FAILURE", "1 harm").type(UP).has_line("> dex scrap 3 1")
    assert screen.raw.isascii()
    assert not re.search(rb"\x1b\[[0-9;]*\b[349][0-8][;m]", screen.raw)


def test_a_name_cannot_send_the_terminal_commands_from_the_bar_or_a_menu(crew, prompt):
    crew.play('add "Zed \x1b]0;owned\x07"', 'clock new "\x1b[2J\u202eDoom" 4')
    screen = prompt(crew).shows("\\x1b[2J\\u202eDoom").type("stress \t").shows("Zed \\x1b]0;owned")
    assert not screen.screen.title and "\u202e".encode() not in screen.raw


def test_a_dumb_terminal_gets_plain_lines(crew, prompt):
    screen = prompt(crew, TERM="dumb").type("stress dex +1\r").shows("stress 0 → 1").type(CTRL_D)
    assert screen.exit_status() == 0
    assert b"\x1b" not in screen.raw


def test_retell_starts_each_line_for_the_gm_and_ctrl_c_stops_it(table, prompt):
    table.play("add Kira hack=2", *["kira hack desperate 6 6"] * 3)
    screen = prompt(table).shows("stress Kira").type("retell\r").has_line("› amend 3:")
    screen.type("splices it\r").has_line("› amend 4:").type("\r").has_line("› amend 5:")
    screen.type(CTRL_C).has_line("›")
    assert [one.note for one in table.campaign.history().timeline[2:]] == ["splices it", "", ""]
