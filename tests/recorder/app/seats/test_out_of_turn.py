"""Lines, taps, corrections and secrets that come in an awkward order."""

from pathlib import Path

import pytest

from tests.exports.secrecy.outputs import documents
from tests.recorder.app.seats.tapping import labelled, send, waiting_for
from tests.recorder.app.seats.test_several_people import offers_of


def play(seats, *lines):
    """A line that starts with "kira> " comes from her seat."""
    for line in lines:
        name, _, typed = line.rpartition("> ")
        told = seats.play(name or "gm", typed)
    return told


def is_told(seats, word):
    return word in str(documents(seats.follower.look().players))


def answers(seats):
    return seats.table.json("log")[-1]["answers"]


@pytest.mark.parametrize(
    "between",
    [
        ["harm kira 1 Rash", "dex> hack 4", "note Hm", "harm dex 1 Cut"],
        ["complication", "dex> hack 4", "note Later"],
        ["kira> sway 6", "note Later"],
    ],
)
def test_a_secret_roll_keeps_its_later_consequences_secret(crew, between):
    play(crew, "kira hack 2 2 --secret", *between, "harm kira 2 Zircon")
    assert not is_told(crew, "Zircon")


@pytest.mark.parametrize(
    ("first", "line"), [("harm kira 1 Rash", "harm kira 2 Zircon"), ("note Hm", "complication")]
)
def test_a_consequence_that_may_be_a_secret_rolls_is_refused_with_both(crew, first, line):
    play(crew, "kira hack 2 2 --secret")
    secret = crew.table.entry
    play(crew, first, "dex> hack 4", "note Later")
    offers = offers_of(crew, line)
    assert [int(offer.split()[-1]) for offer in offers] == [secret, secret + 2]


@pytest.mark.parametrize(
    "corrections", [["amend {harm} dex"], ["undo {roll}", "amend {harm} harm kira 1 Zircon"]]
)
def test_amending_a_secret_rolls_consequence_keeps_it_secret(crew, corrections):
    play(crew, "session start", "dex> hack 4", "kira hack 2 2 --secret", "harm kira 2 Zircon")
    harm = crew.table.entry
    play(crew, *(line.format(harm=harm, roll=harm - 1) for line in corrections))
    assert not is_told(crew, "Zircon")


@pytest.mark.parametrize("correction", ["undo {}", "amend {} anvil"])
def test_a_pick_stays_secret_when_its_roll_is_corrected(drop, correction):
    play(drop, "session start", "secret ghost parkour 4 4", "choose 2 --item rope -m Zanzibar")
    play(drop, correction.format(drop.table.entry - 1))
    assert not is_told(drop, "Zanzibar")


def test_a_consequence_goes_with_its_bearers_own_roll(crew):
    play(crew, "kira> hack 2 2")
    own = crew.table.entry
    play(crew, "harm dex 1 Splinter", "dex> hack 4", "note Later", "harm kira 1 Cut")
    assert answers(crew) == own
    play(crew, "harm dex 1 Cut", "harm kira 2 Burn")
    assert answers(crew) == own


def test_a_roll_can_be_named_after_its_roller_has_acted_again(crew):
    play(crew, "kira> hack 2 2", "kira> hack 6 6")
    play(crew, f"harm kira 1 Cut --on {crew.table.entry - 1}")
    assert answers(crew) == crew.table.entry - 2


def test_a_worse_position_can_name_a_roll_behind_the_latest(crew):
    play(crew, "kira> hack controlled 4 4", "dex> hack 2", "harm dex 1 Cut")
    play(crew, f"consequence kira worse-position --on {crew.table.entry - 2}")
    assert crew.table.character("kira").next_position == "risky"


def test_a_worse_position_overrules_the_stakes_that_were_set_before_it(crew):
    play(crew, "dex hack 2", "stakes kira controlled", "consequence kira worse-position")
    assert "desperate" in play(crew, "kira> hack 6 6")


def test_a_setup_counts_once(crew):
    play(crew, "kira> hack setup dex 6 4")
    assert "risky, great" in play(crew, "dex> hack follow 6")


def test_a_player_takes_back_their_private_note_and_not_the_roll_before_it(crew):
    play(crew, "kira> hack 2 2", "kira> note I pocket the key --private")
    send(crew, "kira", labelled(crew, "kira", "Take back"))
    assert crew.table.json("log --all")[-1]["strikes"] == [crew.table.entry - 1]


def test_a_seats_vice_does_not_escape_a_trauma(crew):
    play(crew, "kira> stress +9", "job end")
    assert "trauma is due" in crew.refuse("kira", "downtime vice 4")[1]


def test_a_cohort_is_not_asked_to_resist(open_table):
    table = open_table("blades")
    table.play("cohort Rats gang Thugs", "harm rats 2")
    assert "resist" not in table.play("next")


def test_a_complication_says_where_it_came_from_and_the_gm_can_let_it_go(crew):
    play(crew, "kira> hack 2 2", "complication")
    label = "Standard complication, from Kira’s roll"
    assert label in waiting_for(crew, "dex")
    send(crew, "gm", labelled(crew, "gm", "Let it go"))
    assert label not in waiting_for(crew, "dex")


def test_hiding_a_roll_lists_the_consequences_that_go_with_it(crew):
    play(crew, "kira hack 2 2", "harm kira 1 Cut")
    roll = crew.table.entry - 1
    assert f"no longer see #{roll} and #{roll + 1}" in play(crew, f"hide {roll}")


@pytest.mark.parametrize("line", ["hide that", "also secret", "that was secret"])
def test_hiding_after_a_tap_offers_the_gms_own_entry(crew, line):
    play(crew, "session start", "note Zircon lies", "kira> hack 6 6")
    play(crew, offers_of(crew, line)[0])
    assert not is_told(crew, "Zircon")


def test_a_seat_offers_to_assist_without_naming_itself(crew):
    play(crew, "kira> offer dex")
    assert "Kira will assist your next roll" in waiting_for(crew, "dex")
    play(crew, "kira> offer kira")
    assert waiting_for(crew, "dex") == {}


@pytest.mark.parametrize("line", ["help anvil 5 4", "contact marl 4 4", "contact hob 4 4"])
def test_a_move_with_a_commands_name_needs_no_name_on_a_seat(drop, line):
    play(drop, "set ghost contacts=Marl", "contact ghost Hob Tarrow", "npc Hob Tarrow")
    assert "Ghost · " in drop.play("ghost", line)


@pytest.mark.parametrize("wounding", ["ghost> medic anvil 1 1", "wound anvil 1 --no-roll"])
def test_damage_waits_through_any_other_wound(drop, wounding):
    play(drop, "damage sniper 1d6 5 at anvil", wounding)
    assert "Anvil is hit for 5" in drop.table.play("next")


def test_a_wound_goes_with_its_damage_in_the_story(drop):
    play(drop, "ghost pressure 1 1", "anvil stealth 6 6", "damage sniper 1d6 5 at anvil")
    play(drop, "wound anvil 5")
    assert answers(drop) == drop.table.entry - 1


def test_a_callsign_does_not_catch_the_gms_lines(drop):
    play(drop, "npc Vex Marrow --secret", "npc Gate Sentry", "ghost> set callsign=Vex")
    assert drop.refuse("anvil", "set callsign=Sentry")[0] == 403
    play(drop, "wound vex 2")
    assert [drop.table.character(name).wounds for name in ("ghost", "vex-marrow")] == [0, 2]


def test_a_seats_help_turns_only_the_roll_that_it_was_for(drop):
    play(drop, "add Doc", "doc> stealth 4 4", "ghost> stealth 4 4", "anvil> help ghost 6 6")
    assert drop.refuse("anvil", "choose 2=doc")[0] == 403
    pick = labelled(drop, "anvil", "Pick 1")
    play(drop, "ghost> stealth 4 3")
    assert send(drop, "anvil", pick).is_stale
    assert drop.refuse("anvil", "choose 1")[0] == 403


def test_a_ruling_does_not_land_on_whoever_tapped_last(drop):
    play(drop, "ghost pressure 1 1", "anvil> stealth 6 6")
    assert "For Ghost" in play(drop, offers_of(drop, "choose The floor gives way")[0])


def test_a_seats_reload_leaves_a_secret_weapon_jammed(drop):
    play(drop, "weapon ghost Rifle", "weapon ghost Vorpal --secret", "jam ghost vorpal")
    assert drop.refuse("ghost", "reload")[0] == 422
    play(drop, "jam ghost rifle", "ghost> reload")
    assert [bool(one.trouble) for one in drop.table.character("ghost").weapons] == [False, True]


@pytest.mark.parametrize(
    "secret",
    [
        "contact ghost Zorilla --secret",
        "set ghost gear+=Zorilla --secret",
        "ability ghost Zorilla: Stinks --secret",
        "place Zorilla Ridge --secret",
    ],
)
def test_a_story_that_names_any_kind_of_secret_is_refused(drop, secret):
    play(drop, "session start", secret)
    _, reveal, _ = offers_of(drop, "note They find Zorilla")
    play(drop, reveal, "note They find Zorilla")
    assert is_told(drop, "They find Zorilla")


def test_an_import_says_that_its_text_names_a_secret(squad):
    Path("r.csv").write_text("Name,Role,Notes\nZebra,Cook,Works for Cheetah\n", "utf-8")
    assert "names Cheetah" in squad.play("npc Cheetah --secret", "import r.csv")


def test_one_who_is_in_a_secret_line_can_be_renamed(drop):
    told = play(drop, "npc Mole --secret", "wound ghost 1 --secret", "rename ghost Wraith")
    assert "(public)" in told and "names" not in told


def test_a_contact_is_hidden_by_the_way_that_the_refusal_gives(drop):
    play(drop, "set ghost contacts=Marl")
    assert "`npc Marl`" in drop.refuse("gm", "hide marl")[1]
    play(drop, "npc Marl", "hide marl")
    assert not is_told(drop, "Marl")


@pytest.mark.parametrize("line", ["ghost stealth 7 on the dice", "ghost damage 1d6+2 total 5"])
def test_a_number_that_is_not_what_it_would_be_taken_for_is_refused(drop, line):
    assert drop.refuse("gm", line)[0] == 422


def test_a_wound_takes_the_damage_of_its_size_and_is_refused_if_that_may_be_secret(drop):
    play(drop, "session start", "npc Korrigan --secret", "damage korrigan 2d6 sniper 5 5")
    play(drop, "ghost> damage 2d6 sniper 1 2", "note Later")
    assert len(offers_of(drop, "wound sniper 7")) == 2
    play(drop, "wound sniper +10 -m Gloamrot")
    assert not is_told(drop, "Gloamrot") and "hit for 3" in drop.table.play("next")


def test_the_gms_pick_does_not_turn_a_roll_that_has_just_landed(drop):
    play(drop, "ghost> stealth 4 4", "anvil> help ghost 6 6", "ghost> stealth 4 3")
    play(drop, offers_of(drop, "choose anvil 2")[0])
    events = drop.table.campaign.log.entry(drop.table.entry).events
    assert [event.on for event in events if event.reaches_back] == [drop.table.entry - 3]


@pytest.mark.parametrize(
    "line",
    [
        "flashback kira 1 Bought the Nightglass",
        "session summary They found the Nightglass",
        "harm kira 1 Cut by the Nightglass",
        "thread Where is the Nightglass?",
        'kira hack bargain "Lose the Nightglass" 5 5 5',
        'set kira notes="Has the Nightglass"',
        "clock new Nightglass cracks 4",
    ],
)
def test_any_text_that_names_a_secret_item_is_refused(crew, line):
    play(crew, "session start", "set kira items+=Nightglass --secret")
    assert "names a secret: Nightglass" in crew.refuse("gm", line)[1]


def test_a_players_own_wound_answers_damage_only_if_it_is_all_of_it(drop):
    play(drop, "damage sniper 2d6 anvil 3 3", "anvil> wound 1")
    assert "hit for 6" in drop.table.play("next")
    play(drop, "anvil> wound 6")
    assert "hit for 6" not in drop.table.play("next")


def test_a_seat_sets_a_track_beside_a_secret_amount(drop):
    play(drop, "bitcreds ghost +5", "bitcreds ghost +100 --secret", "ghost> bitcreds to 2")
    assert drop.table.character("ghost").number("bitcreds") == 102


@pytest.mark.parametrize("name", ["stress", "cred"])
def test_a_seat_sets_a_number_beside_a_secret_amount(crew, name):
    play(crew, f"{name} dex +2 --secret", f"dex> {name} to 1")
    assert getattr(crew.table.character("dex"), name) == 3


def test_a_seat_is_told_that_its_roll_has_dropped_a_list(drop):
    assert "are dropped" in play(drop, "ghost> parkour 4 4", "ghost> stealth 6 6")


def test_a_seat_resists_the_complication_of_its_own_roll_first(crew):
    play(crew, "kira> hack 3 3", "complication serious", "dex> hack 3", "complication serious")
    assert f"of #{crew.table.entry - 2}" in play(crew, "kira> resist insight 5")


def test_show_marks_what_a_secret_line_has_done_to_a_sheet(crew):
    play(crew, "harm kira 2 Blightrot --secret", "set kira items+=Locket --secret")
    marked = crew.table.play("show kira").partition("  secret ")[2].partition("\n\n")[0]
    assert (marked.count("Blightrot"), marked.count("Locket")) == (1, 1)


def test_a_seats_line_with_only_a_story_needs_no_name(drop):
    assert "Ghost" in play(drop, "jam ghost", "ghost> reload: Clicks")
