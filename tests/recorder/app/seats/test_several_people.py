"""With five typists, one person's entry never changes what another's means."""

import pytest

from recorder.app.seats.taps import Tap
from recorder.app.seats.typing_aids import aid_for
from tests.effort import quick_run_takes, sized
from tests.exports.secrecy.outputs import documents, known_to, players
from tests.invented import OPENINGS
from tests.recorder.app.seats.several_people import play
from tests.recorder.app.seats.tapping import (
    controls_of,
    labelled,
    send,
    view_of,
    waiting_for,
)


def tap_under(seats, name, row, label, text=""):
    """A control of the question whose label starts so."""
    rows = (one for one in view_of(seats, name)["questions"] if one["label"].startswith(row))
    control = next(one for one in next(rows)["controls"] if one["label"] == label)
    line = control["line"] + " {}" * bool(text) + " --secret" * control.get("is_secret", False)
    reply = seats.tap(name, line, values=(text,) * bool(text), about=control.get("about", ""))
    assert reply.status == 200, reply.text
    return reply


def offers_of(seats, line):
    entry, reply = seats.table.entry, seats.tap("gm", line)
    assert (reply.status, seats.table.entry) == (422, entry)
    return reply.offers


@quick_run_takes(2)
@pytest.mark.parametrize("seed", range(sized(1, 2)))
@pytest.mark.parametrize("game", OPENINGS)
def test_the_four_properties_hold_whoever_taps_when(game, seed, tmp_path):
    table = play(tmp_path, game, seed)
    assert dict(table.broken) == {}
    assert table.recorded > 30


# A line names what it answers.


@pytest.mark.parametrize(
    ("line", "own", "theirs"),
    [
        ("also --secret", "also --on 6 --secret", "also --on 7 --secret"),
        ("undo", "undo 6", "undo 7"),
        ("undo last", "undo 6", "undo 7"),
        ("also 6", "also --on 6 6", "also --on 7 6"),
        ("amend desperate", "amend 6 desperate", "amend 7 desperate"),
        ("hide", "hide 6", "hide 7"),
    ],
)
def test_a_bare_correction_is_refused_once_a_tap_has_landed(crew, line, own, theirs):
    crew.table.play("kira hack 4")
    crew.play("dex", "dex scrap 5")
    assert offers_of(crew, line) == (own, theirs)
    assert "#7 from Dex (dex scrap 5). Yours is #6 (kira hack 4)" in crew.table.refuse(line)


def test_also_does_not_look_back_past_a_tap(crew):
    crew.table.play("kira hack 4")
    crew.play("dex", "note Waits")
    crew.table.play("note Later")
    assert offers_of(crew, "also desperate") == ("also --on 6 desperate",)


def test_a_bare_amend_changes_the_gms_own_latest(crew):
    crew.table.play("kira hack 4: Picks it", "amend desperate")
    assert crew.table.last_roll.position == "desperate"


def test_a_bare_correction_after_a_refused_line_asks_which_entry(crew):
    crew.play("gm", "note Hello")
    crew.refuse("gm", "stress nobody 2")
    assert offers_of(crew, "undo") == ("undo 6",)
    assert "Strikes #6" in crew.play("gm", "undo")


def test_a_bare_redo_is_for_the_gms_own_recent_undo(crew):
    crew.play("kira", "stress kira 1", "undo")
    assert offers_of(crew, "redo") == ("redo 6",)
    crew.table.play("note Gone", "undo", *["note More"] * 9)
    assert offers_of(crew, "redo") == ("redo 8",)


def test_a_bare_answer_is_refused_if_a_tap_has_changed_what_it_answers(crew):
    crew.table.play("harm kira 2 Shot")
    crew.play("dex", "dex scrap 6")
    assert offers_of(crew, "resist kira prowess 6") == ("resist kira prowess --on 6 6",)


def test_a_bare_pick_is_refused_if_another_list_has_opened(drop):
    drop.play("ghost", "parkour 8")
    drop.play("anvil", "parkour 8")
    assert offers_of(drop, "choose 3") == ("choose 3 --on 5", "choose 3 --on 6")
    assert "For Ghost" in drop.play("gm", "choose 3 --on 5")


def test_a_consequence_takes_its_own_rolls_secrecy_and_not_the_newest_entrys(crew):
    crew.table.play("kira skulk 4 5 --secret", "tick vault")
    crew.play("dex", "dex scrap 4")
    crew.table.play("note Hush --secret")
    tap_under(crew, "gm", "For Kira", "Harm", "Poisoned")
    tap_under(crew, "gm", "For Dex", "Harm", "Bruised")
    seen = known_to(players(crew.table))
    assert "Bruised" in seen and "Poisoned" not in seen


@pytest.mark.parametrize(
    "line", ["harm kira 2 Poisoned", "complication: Poisoned", "kira lost opportunity: Poisoned"]
)
def test_a_typed_consequence_is_secret_for_as_long_as_its_roll_is(crew, line):
    table = crew.table
    assert "(secret)" in table.play("kira skulk 4 5 --secret", "tick vault", line)
    for correction, is_seen in [("undo 6", False), ("redo", False), ("reveal 6", True)]:
        table.play(correction)
        assert ("Poisoned" in known_to(players(table))) == is_seen
    table.play("hide 6")
    assert "Poisoned" not in known_to(players(table)) and table.findings == []
    assert "(public)" in table.play("harm kira 1 Stubbed --no-roll")


def test_a_wound_is_secret_if_its_damage_is(drop):
    assert "(secret)" in drop.table.play("damage sniper 2d6 ghost 2 3 --secret", "wound ghost 5")


def test_a_player_takes_back_past_a_secret_and_is_shown_what_else_has_followed(crew):
    crew.play("kira", "stress kira 2")
    crew.table.play("note Hush --secret")
    assert send(crew, "kira", labelled(crew, "kira", "Take back")).status == 200
    crew.play("kira", "stress kira 1")
    crew.play("dex", "note Waits")
    assert "#10 (Note: Waits) has followed your #9" in crew.refuse("kira", "undo")[1]


# What waits stays.


def test_resistance_and_armor_wait_through_others_rolls_and_armor_through_the_resistance(crew):
    crew.table.play("harm kira 3 Shot")
    resist = labelled(crew, "kira", "Resist")
    crew.play("dex", "dex scrap 6")
    assert send(crew, "kira", resist).status == 200
    assert waiting_for(crew, "kira") == {"Moderate harm: Shot": ["Use armor", "Let it go"]}
    tap_under(crew, "kira", "Moderate", "Use armor")
    assert (crew.table.character("kira").harm["1"], waiting_for(crew, "kira")) == (["Shot"], {})


@pytest.mark.parametrize(
    ("lines", "waits"),
    [
        (["dex scrap 6", "scene Elsewhere", "session end", "session start"], True),
        (["kira hack 6"], False),
        (["group dex hack dex=6 kira=6"], False),
        (["job end"], False),
        (["let go kira"], False),
    ],
)
def test_a_consequence_waits_until_they_act_or_let_go_or_the_job_ends(crew, lines, waits):
    crew.table.play("session start", "harm kira 2 Shot", *lines)
    assert ("Moderate harm: Shot" in waiting_for(crew, "kira")) == waits
    assert ("resist kira ATTRIBUTE --on 7" in crew.table.play("next")) == waits


def test_a_resistance_in_the_next_session_is_in_its_recap(crew):
    crew.table.play("session start", "harm kira 2 Shot", "session end", "session start")
    crew.play("kira", "resist prowess 6")
    crew.table.play("session end", "session start", "dex scrap 6")
    assert crew.table.character("kira").harm["1"] == ["Shot"] and crew.table.findings == []
    assert "Shot" in documents(players(crew.table))


def test_each_roll_keeps_its_consequences_until_the_gm_is_done(crew):
    crew.play("kira", "hack controlled 4")
    crew.play("dex", "scrap 2")
    tap_under(crew, "gm", "For Kira", "Lesser harm", "Singed")
    tap_under(crew, "gm", "For Kira", "Risky position")
    assert crew.table.character("kira").next_position == "risky"
    assert [entry["answers"] for entry in crew.table.json("log")[-2:]] == [6, 6]
    tap_under(crew, "gm", "For Kira", "Done")
    assert [label for label in waiting_for(crew, "gm") if label[:3] == "For"] == ["For Dex"]


def test_damage_waits_to_be_dealt_through_others_taps(drop):
    drop.play("ghost", "damage 2d6 3 3 --target sniper")
    drop.play("anvil", "stealth 6 6")
    tap_under(drop, "gm", "Sniper is hit for 6", "Deal it")
    assert drop.table.character("sniper").wounds == 6
    assert not any("is hit" in label for label in waiting_for(drop, "gm"))


def test_next_lists_what_waits_by_person(crew):
    crew.table.play("kira hack 4", "harm kira 2 Shot", "stakes desperate --for dex")
    owed = [(due["who"], due["line"]) for due in crew.table.json("next")]
    assert {("kira", "let go 6"), ("kira", "resist kira ATTRIBUTE --on 7")} < set(owed)
    assert ("dex", "dex ACTION") in owed
    assert "Dex:\n  Dex's next roll is desperate" in crew.table.play("next")


def test_each_character_has_their_own_stakes_and_their_form_opens_on_them(crew):
    crew.table.play("stakes desperate great clock vault --for kira", "stakes controlled --for dex")
    change = next(c for c in controls_of(crew, "gm") if c["line"] == "stakes --for kira")
    assert [one["value"] for one in change["inputs"]] == ["desperate", "great", '--clock "Vault"']
    assert "controlled" in crew.play("dex", "scrap 6")
    assert "desperate, great" in crew.play("kira", "hack 6") and crew.table.ticks("vault") == 3


def test_downtime_after_the_session_opens_no_other_and_leaves_the_xp_questions(crew):
    table = crew.table
    table.play(
        "session start The Evening", "kira hack 6: Opens the vault", "job end", "session end"
    )
    crew.play("kira", "downtime vice", "xp insight +1")
    assert send(crew, "kira", labelled_step(crew, "kira", "Playbook XP +1")).status == 200
    assert (table.state.session, table.state.session_open) == (1, False)
    assert all("Session 1 has ended" in waiting_for(crew, name) for name in ("kira", "dex"))
    table.play("recap -o recap.md")
    assert "Opens the vault" in table.path.with_name("recap.md").read_text("utf-8")
    assert send(crew, "kira", labelled(crew, "kira", "Mark XP")).status == 200
    assert "Session 1 has ended" not in waiting_for(crew, "kira")
    table.play("amend 10 3", "session start")
    assert (table.state.session, table.findings) == (2, [])
    assert "Session 1 has ended" not in waiting_for(crew, "dex")


def labelled_step(seats, name, title):
    return next(one for one in controls_of(seats, name) if one.get("title") == title)


@pytest.mark.parametrize("line", ["set dex status=dead", "set dex retired=yes", "harm dex 4 Shot"])
def test_an_offer_ends_when_its_maker_can_no_longer_give_it(crew, line):
    crew.play("dex", "offer dex kira")
    crew.table.play(line)
    assert "assist" not in f"{waiting_for(crew, 'kira')} {labelled(crew, 'kira', 'Hack')}"


def test_with_two_offers_the_roller_takes_one(crew):
    crew.table.play("add Sol", "offer dex kira", "offer sol kira")
    assert "Dex or Sol can assist your next roll" in waiting_for(crew, "kira")
    first = labelled(crew, "kira", "Hack")["inputs"][0]
    assert [words for _, words in first["options"]] == ["--assist dex", "--assist sol", ""]


# A seat does only its own part.


@pytest.mark.parametrize(
    "line",
    [
        "kira hack great 6 clock {}",
        "downtime kira project hack --clock {} 6",
        "kira hack bargain tick:{} 6",
    ],
)
def test_a_seat_ticks_only_its_own_project_or_the_clock_of_the_stakes(crew, line):
    crew.table.play("clock new Doom 8 --name-only", "clock new Forge 8 --owner kira")
    assert {crew.refuse("kira", line.format(clock))[0] for clock in ("vault", "doom")} == {403}
    crew.play("kira", line.format("forge"))
    crew.table.play("stakes clock vault")
    crew.play("kira", line.format("vault"))
    assert crew.table.ticks("forge") and crew.table.ticks("vault")


def test_with_no_stakes_a_seat_enters_them_and_every_page_shows_them(crew):
    crew.play("kira", "hack desperate great +1d 6")
    board = crew.follower.look().view.board
    assert "desperate, great" in board and "+1d" in board


@pytest.mark.parametrize(
    "line", ["downtime repair hull --cost 1", "cred crew -1", "cred 1 from crew"]
)
def test_the_crews_money_takes_the_gm_or_a_house_rule(crew, line):
    crew.table.play("set crew cred=3 hull=1", "damage hull", "job end")
    assert crew.refuse("kira", line)[0] == 403
    assert "--cost" in str(labelled(crew, "gm", "Repair"))
    crew.table.play("house seats_spend=yes")
    crew.play("kira", line)
    assert crew.table.crew.cred == 2 and crew.refuse("kira", "cred crew +9")[0] == 403


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        (["medic anvil 1 1"], "Medic · Anvil: 2: failure"),
        (["dirty 8", "choose 2=anvil"], "picks"),
    ],
)
def test_a_player_is_told_who_has_hurt_their_character_and_why(drop, lines, why):
    drop.play("ghost", *lines)
    *_, told = waiting_for(drop, "anvil")
    assert told.startswith("Ghost’s doing") and "wounds +1" in told and why in told
    drop.play("anvil", "stealth 6 6")
    assert not any("doing" in label for label in waiting_for(drop, "anvil"))


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("hack desperate 6 4", "kira hack desperate 6 4"),
        ("stress +1", "stress kira +1"),
        ("takes 2 stress", "kira takes 2 stress"),
        ("cred +1", "cred kira +1"),
        ("set look=Tall", "set kira look=Tall"),
        ("flashback 1 Bribed a guard", "flashback kira 1 Bribed a guard"),
        ("protect dex", "protect kira dex"),
        ("note Hello", "note Hello"),
    ],
)
def test_a_seats_line_needs_no_name(crew, line, said):
    crew.play("kira", line)
    assert crew.table.campaign.log.entry(crew.table.entry).said == said


@pytest.mark.parametrize(
    "line", ["dex scrap 6", "roll dex scrap 6", "stress dex +1", "offer dex kira"]
)
def test_a_line_about_another_is_not_made_ones_own(crew, line):
    assert crew.refuse("kira", line)[0] == 403


@pytest.mark.parametrize("line", ["note ZZork --secret", "gm: ZZork", "note --private ZZork"])
def test_a_private_note_reaches_the_gm_alone(crew, line):
    dexs = view_of(crew, "dex")
    assert "Only the GM sees it" in crew.play("kira", line)
    assert "Kira, in private: ZZork" in waiting_for(crew, "gm")
    assert view_of(crew, "dex") == dexs and "ZZork" not in known_to(players(crew.table))


def test_a_player_may_name_a_secret_and_is_told_nothing(crew):
    crew.table.play("npc Zork --secret")
    assert "secret" not in crew.play("kira", "note Who is Zork?", "set friends+=Zork")
    assert players(crew.table).state.characters[crew.id_of("kira")].friends == ["Zork"]


def test_nothing_public_tells_of_a_secret_roll_and_no_list_waits_for_ever(drop):
    drop.table.play("ghost dirty 8 --secret", "anvil help ghost total 11", "choose 1")
    assert players(drop.table).timeline[-1].line_id == 6 and waiting_for(drop, "anvil") == {}
    drop.table.play("anvil dirty 8", "choose 1 --secret")
    assert not any("Pick 1" in labels for labels in waiting_for(drop, "anvil").values())


def test_a_resistance_made_in_secret_leaves_nothing_waiting(crew):
    crew.table.play("harm kira 2 Shot", "resist kira prowess 6 --secret")
    assert waiting_for(crew, "kira") == {}


@pytest.mark.parametrize(
    ("line", "sides"),
    [
        ("roll ghost stealth", [6, 6]),
        ("roll ghost stealth --adv", [6] * 3),
        ("damage ghost d8+d4", [8, 4]),
    ],
)
def test_a_form_learns_which_dice_to_ask_for(drop, line, sides):
    assert aid_for(drop.follower.look(), drop.id_of("ghost"), Tap(line)).sides == sides


def test_a_note_from_a_form_keeps_its_line_breaks(crew):
    assert crew.tap("kira", "set kira notes={}", values=("One\r\n\r\nTwo",)).status == 200
    assert crew.table.character("kira").notes == "One\n\nTwo"


def test_a_line_that_answered_nothing_does_not_answer_what_a_tap_has_just_brought(crew):
    crew.play("kira", "harm 2 Cut")
    assert offers_of(crew, "armor kira") == (f"armor kira --on {crew.table.entry}",)
