"""Whatever a seat offers can be tapped, in any game and at any moment."""

import random
from contextlib import suppress

import pytest

from recorder.app.commands_table import PARSER
from recorder.app.seats.keys import seated
from recorder.app.seats.taps import carry_out
from recorder.app.seats.typing_aids import aid_for
from recorder.campaign.naming_secrets import NamesASecret
from recorder.language.words import in_quotes
from rules.errors import Problem, Refusal
from rules.names import key_of
from tests.effort import quick_run_takes, sized
from tests.invented import OPENINGS, some_lines
from tests.recorder.app.seats.tapping import TEXT, controls_of, labelled, send, tap_of

_SLIPS = (
    *("picks are missing", "ticked already", "No field is given", "Give --size", "is missing"),
    "is for reduced-effect only",
)
_UNSEATING = ("undo", "hide", "rename")


@quick_run_takes(3)
@pytest.mark.parametrize("game", OPENINGS)
def test_every_control_is_recorded_or_refused_by_a_rule(open_table, seat, game):
    table, chance = open_table(game), random.Random(1)
    table.play(*OPENINGS[game])
    seats, recorded, tapped = seat(table), set(), set()
    for turn in range(sized(75, 330)):
        for line in some_lines(game, chance) if turn % 3 == 0 else ():
            with suppress(Problem):
                table.play(line)
        name = chance.choice(["gm", *map(key_of, list(seated(table.state).values())[:2])])
        controls = [c for c in controls_of(seats, name) if not c["line"].startswith(_UNSEATING)]
        fresh = [c for c in controls if (c["label"], c["line"].split()[0]) not in tapped]
        control = chance.choice(fresh or controls)
        tapped.add(kind := (control["label"], control["line"].split()[0]))
        tap = tap_of(control, chance)
        foretold = aid_for(seats.follower.look(), seats.id_of(name), tap, ()).problem
        problem = carry_out(seats.follower, seats.id_of(name), tap).problem
        is_the_tappers_slip = any(slip in str(problem) for slip in _SLIPS)
        assert isinstance(problem, Refusal | None) or is_the_tappers_slip, f"{name}: {tap}"
        if control.get("is_play", True) and control.get("inputs"):
            assert bool(foretold) == bool(problem) or isinstance(problem, NamesASecret), tap
        recorded |= set() if problem else {kind}
    assert len(recorded) > 0.7 * len(tapped) > 15
    assert table.findings == []


def test_free_text_stays_text(crew):
    for line in ("note {}", "set kira look={}", "roll kira hack -m {}"):
        assert crew.tap("kira", line, values=(TEXT,)).status == 200
    log = crew.table.json("log")
    assert (log[-3]["told"], log[-1]["note"]) == ([f"Note: {TEXT}"], TEXT)
    assert crew.table.character("kira").look == TEXT and not any(entry["forced"] for entry in log)


@quick_run_takes(6)
@pytest.mark.parametrize(
    "name",
    [
        "Push",
        "Secret Sam",
        "All",
        'Sol "Doc" Marr',
        "a=b",
        "Level 2",
        "O'Neil -m",
        "Six",
        "--force",
    ],
)
@pytest.mark.parametrize("game", ["sv", "squad"])
def test_a_control_is_read_as_it_is_meant_whatever_the_names(open_table, seat, game, name):
    table = open_table(game)
    clock = in_quotes(f"{name} 2")
    table.play("add Kira", f"add {in_quotes(name)}", f"clock new {clock} 8", "session start")
    who = next(key for key, sheet in table.state.characters.items() if sheet.name == name)
    seats = seat(table)
    table.play(f"harm {in_quotes(name)} 1 Cut" if game == "sv" else f"{in_quotes(name)} dirty 8")
    state = table.state
    for holder in ("gm", "kira", key_of(name)):
        for control in controls_of(seats, holder):
            if not control.get("is_play", True) or control["line"].startswith(_UNSEATING):
                continue
            for tap in (tap_of(control), tap_of(control, random.Random(2))):
                best = PARSER.best(tap.words(), lambda: state)
                if any(slip in str(best.problem) for slip in _SLIPS):
                    continue
                assert not best.problem, tap
                reading = best.reading
                assert reading.name.startswith(tap.line.split()[0]) and len(reading.rows) == 1, tap
                assert reading.is_secret == ("--private" in tap.line), tap
                assert not reading.values.get("force"), tap
                assert "message" not in reading.values or reading.values["message"] in tap.values, (
                    tap
                )
                if holder == key_of(name):
                    assert reading.values.get("who", who) == who, tap


@pytest.mark.parametrize(
    "text", ['"Boom"', "a=b", "secret", "hidden door", "6 4", "gm", "--secret"]
)
def test_a_forms_text_is_kept_whole_and_public(crew, text):
    for line in ("note {}", "roll kira hack 6 4 -m {}", "flashback kira 0 {}", "set kira look={}"):
        assert crew.tap("kira", line, values=(text,)).status == 200, line
        entry = crew.table.json("log")[-1]
        kept = [entry["note"], *entry["told"], crew.table.character("kira").look * ("=" in line)]
        assert not entry["secret"] and any(text in one for one in kept if one), line


@pytest.mark.parametrize("label", ["Resist", "Use armor"])
@pytest.mark.parametrize(
    "since",
    [
        ["undo", "harm kira 1 Cut"],
        ["amend 6 harm kira 3 Burned"],
        ["kira hack 6", "harm kira 1 Cut"],
    ],
)
def test_a_stale_tap_is_not_applied_to_another_consequence(crew, label, since):
    crew.table.play("harm kira 2 Shot")
    control = labelled(crew, "kira", label)
    crew.table.play(*since)
    entry, reply = crew.table.entry, send(crew, "kira", control)
    assert (reply.status, reply.is_stale, crew.table.entry) == (422, True, entry)


def test_a_tap_still_lands_on_its_own_consequence_after_another(crew):
    crew.table.play("harm kira 2 Shot")
    control = labelled(crew, "dex", "Protect Kira")
    crew.table.play("harm kira 1 Cut")
    assert send(crew, "dex", control).status == 200
    assert crew.table.character("dex").harm["2"] == ["Shot"]


def test_a_roll_is_not_made_on_stakes_that_the_player_has_not_seen(crew):
    control = labelled(crew, "kira", "Hack")
    crew.table.play("stakes desperate")
    assert send(crew, "kira", control).is_stale


@pytest.mark.parametrize("since", [["ghost load 8"], ["anvil help ghost total 11", "choose 1"]])
@pytest.mark.parametrize("name", ["ghost", "gm"])
def test_a_stale_tap_is_not_applied_to_another_list(drop, name, since):
    drop.table.play("ghost dirty 8")
    control = labelled(drop, name, "Pick 1")
    drop.table.play(*since)
    assert send(drop, name, control).is_stale


def test_a_pick_does_not_fall_on_a_target_that_was_amended_since(drop):
    drop.table.play("anvil help ghost 6 5")
    control = labelled(drop, "anvil", "Pick 1")
    drop.table.play(f"amend {drop.table.entry} anvil help sniper 6 5")
    assert "Ghost" in control["title"] and send(drop, "anvil", control).is_stale


def test_a_text_does_not_overwrite_one_that_the_player_has_not_seen(crew):
    control = labelled(crew, "kira", "Notes")
    crew.table.play("set kira notes=Owes Marl")
    assert send(crew, "kira", control).is_stale


def test_each_of_several_picks_is_aimed_apart(drop):
    drop.table.play('add "Old Marl"', "ghost suppressive 8")
    inputs = labelled(drop, "ghost", "Pick 2")["inputs"]
    aims = [dict(one["options"]) for one in inputs if one["kind"] == "choice"]
    line = f"choose {aims[0]['Yes, on Old Marl']} {aims[-1]['Yes, on Sniper']}"
    answer = drop.play("ghost", line)
    assert "Old Marl" in answer and "Sniper" in answer


def test_a_wound_for_the_enemy_is_not_offered_on_a_squadmate(drop):
    drop.table.play("ghost suppressive 8")
    stray_shot = labelled(drop, "ghost", "Pick 2")["inputs"][-1]
    assert list(dict(stray_shot["options"])) == ["No", "Yes", "Yes, on Sniper"]


def test_only_the_gm_can_aim_a_wound_for_the_enemy_at_a_squadmate(drop):
    drop.table.play("ghost suppressive 8")
    assert drop.refuse("ghost", "choose 2=anvil 4=anvil")[0] == 403
    assert "Anvil wounds 0 → 1" in drop.play("gm", "choose 2=anvil 4=anvil")


def test_a_player_is_not_told_to_use_the_gms_commands(crew):
    assert "`" not in crew.refuse("kira", "kira hack clock nothing")[1]


def test_the_log_names_the_seat(crew):
    crew.play("kira", "note Mine")
    assert "note Mine  (Kira's seat)" in crew.table.play("log")
