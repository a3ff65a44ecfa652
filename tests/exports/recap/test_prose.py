"""How the table's words, and ours, are set as sentences."""

import re
from pathlib import Path

import pytest

from exports.recap.english import with_s, without_s
from exports.recaps import recap
from exports.text.direction import CLOSE, OPEN
from tests.exports.paper import written
from tests.exports.recap.reading import story, told
from tests.exports.secrecy.outputs import players


@pytest.fixture
def crew(table):
    table.play("house dice=loose", "add Kira", "add Dex", "clock new Vault 4", "session start")
    return table


SENTENCES = {
    "kira hack 6 1: splices the lock": "Kira splices the lock.",
    "kira hack 4 1: splices the lock": "Kira splices the lock.",
    "kira hack 2 1: splices the lock": "Kira fails to splice the lock.",
    "kira hack 2 1: Kira splices the lock.": "Kira fails to splice the lock.",
    "kira hack 2 1: picked the lock": "Kira fails to pick the lock.",
    "kira hack 6 1: pick the lock": "Kira picks the lock.",
    "kira hack 6 1: I pick the lock": "Kira picks the lock.",
    "kira hack 6 1: tries to pick the lock": "Kira picks the lock.",
    "kira hack 6 1: defenestrates the guard": "Kira defenestrates the guard.",
    "kira scrap 2 1: holding the door": "Kira fails to hold the door.",
    "kira scrap 2 1: grabs the rope and swings over": "Kira fails to grab the rope and swing over.",
    "kira scrap 2 1: jumps the gap and falls short": "Kira jumps the gap and falls short.",
    "kira sway 2 1: tells dex a lie": "Kira tells Dex a lie, but it goes badly.",
    "kira sway 2 1: the checkpoint guard": "Kira fails to sway the checkpoint guard.",
    "kira skulk 6 1: through the vents": "Kira sneaks through the vents.",
    "kira scrap 2 1: Kira tries to knock out the sentry.": "Kira fails to knock out the sentry.",
    "kira sway 2 1: bluffed her way past him": "Kira fails to bluff her way past him.",
    "kira sway 2 1: Stand down!": "Kira tries “Stand down!”, in vain.",
    "kira sway 6 1: hands up, you're done": "Kira tries “Hands up, you're done”, and it works.",
    "kira hack 2 1: tries the password": "Kira tries the password, but it goes badly.",
    "kira sway 2 1: makes a bid, and Dex laughs": "Kira tries to make a bid, and Dex laughs.",
    "kira hack 6 1 clock vault: crowbar": "Kira's hacking pays off (crowbar).",
    "kira hack 2 1: backdate the order": "Kira fails to backdate the order.",
    "kira hack 6 1: who has the key": "Kira finds out who has the key.",
    "gather kira hack 2 1: old blueprints": "Kira fails to find out about the old blueprints.",
    "kira skulk 6 1: round the back": "Kira sneaks round the back.",
    "kira hack 6 1: writing round the rim": "Kira's hacking pays off (writing round the rim).",
    "kira hack 6 1: His wife is glad.": "Kira succeeds: his wife is glad.",
    "kira hack 6 1: She walks in and cuts the power.": "Kira walks in and cuts the power.",
    "set kira dead: She dies with her boots on.": "Kira dies with her boots on.",
    "kira hack 2 1: The detonator is stone dead.": "Kira: The detonator is stone dead.",
    "tick vault: last one in the bucket": "Last one in the bucket.",
    "clock new 'Guards alerted' 2 ;; tick guards 2": "The guards are alerted.",
    "kira hack 2 1: In haste, Kira tries to hide.": "In haste, Kira tries to hide, and fails.",
    "kira hack 2 1: runs ;; complication: door shuts fast": (
        "Kira tries to run, but the door shuts fast."
    ),
    "set kira pronouns=she ;; kira sway 6 1: A maid lets her in.": "A maid lets Kira in.",
    "set kira pronouns=she ;; kira sway 6 1: A maid drops her tray": "Kira: A maid drops her tray.",
    "thread Who paid? ;; thread close paid: the guild did": "Who paid? The guild did.",
    "npc Hob --secret ;; reveal hob ;; note Hob is waiting.": "Hob is waiting.",
    "clock new Doom 2 --secret ;; tick doom 2 ;; reveal doom": (
        "It has been brewing all along: Doom."
    ),
    "kira hack 2 1: drops the torch": "Kira has a bad time of it: “drops the torch”.",
    "kira sway 2 1: he doesn't buy it": "Kira's smooth talk falls short: he doesn't buy it.",
    "kira hack 2 1: öffnet die Tür": "Kira's hacking falls short (öffnet die Tür).",
    "kira skulk 6 1: die Treppe hinunter": "Kira's sneaking pays off (die Treppe hinunter).",
    "kira hack 6 1: guards pour in": "Kira's hacking pays off: guards pour in.",
    "kira hack 6 1: nicked the key": "Kira nicked the key.",
    "kira hack 6 1 clock vault": "Kira's hacking pays off.",
    "tick vault 3 ;; kira hack 6 1 clock vault": "Kira gets the better of the vault.",
    "tick vault 3 ;; kira hack 6 1 clock vault: cracks it": "Kira cracks it.",
    "clock new 'Find Hob' 2 ;; kira hack 6 1 clock find": "Kira finds Hob.",
    "clock new Trust 2 ;; kira hack 6 1 clock trust": "Kira completes “Trust”.",
    "clock new 'House wakes' 2 ;; tick house 2": "The house wakes.",
    "clock new 'Relay online' 2 ;; tick relay 2": "The relay is online.",
    "clock new Alarm 2 ;; tick alarm 2": "The alarm goes up.",
    "clock new Doom 2 ;; tick doom 2": "The clock “Doom” fills.",
    "harm kira 1 Split lip": "Kira ends up with a split lip.",
    "harm kira 2 Cracked Ribs": "Kira suffers cracked ribs.",
    "harm kira 2 Stabbed in the side": "Kira is stabbed in the side.",
    "harm kira 3 Frostbite": "Kira goes down with frostbite.",
    "harm kira 2 Ennui": "Kira is hurt (Ennui).",
    "harm kira 1 Scalded -m 'the cook throws a pot'": "The cook throws a pot. Kira is scalded.",
    "harm kira 1 Scalded ;; resist kira prowess 4 4 -m 'thick gloves'": (
        "Kira narrowly escapes being scalded (thick gloves)."
    ),
    "kira hack 4 1: runs ;; complication: a dog, somewhere": (
        "Kira runs. Then trouble: a dog, somewhere."
    ),
    "kira hack 6 1 assist dex: guards the door": "With help from Dex, Kira guards the door.",
    "kira hack 6 6: splices it": "Kira splices it, with a critical at odds of 1 in 36.",
    "flashback kira 1 bribed the guard": "In a flashback: Kira bribed the guard.",
    "set kira dead: holding the door": "Kira dies holding the door.",
    "set kira dead: Kira dies in the airlock": "Kira dies in the airlock.",
    "harm kira 1 cut -m 'round thru it'": "Kira ends up with a cut (round through it).",
    "set kira dead: a stray round": "Kira dies (a stray round).",
    "kira hack 4 1: runs ;; complication: guards pour in": "Kira runs, but guards pour in.",
    "kira hack 2 1: runs ;; harm kira 1 cut": "Kira tries to run, but ends up with a cut.",
    "kira hack 2 1 ;; harm kira 3 shot ;; resist kira prowess 4": (
        "Kira's hacking falls short, and Kira is shot."
    ),
    "kira hack 6 1: splices it ;; stress kira 2 ;; cred kira 1 ;; tick vault": "Kira splices it.",
}


def test_each_kind_of_words_reads_as_english(crew):
    said = {}
    for lines in SENTENCES:
        first = crew.entry + 1
        crew.play("set kira hack=2 sway=2 scrap=2 skulk=2", *lines.split(" ;; "))
        said[lines] = " ¶ ".join(story(crew))
        crew.play(f"undo {first}-{crew.entry}")
    assert said == SENTENCES


@pytest.mark.parametrize(
    "forms", ["rig rigs", "go goes", "rely relies", "have has", "zorch zorches"]
)
def test_the_forms_of_a_verb(forms):
    plain, singular = forms.split()
    assert (with_s(plain), without_s(singular)) == (singular, plain)


@pytest.mark.parametrize(
    ("pronouns", "again"),
    [
        ("she/her", "She runs and hides"),
        ("they/them", "They run and hide"),
        ("", "Kira runs and hides"),
    ],
)
def test_pronouns_are_used_only_if_they_are_set(crew, pronouns, again):
    crew.play(
        f"set kira hack=1 pronouns={pronouns}",
        "kira hack 6: cuts the power",
        "kira hack 6: runs and hides",
    )
    assert story(crew) == [f"Kira cuts the power. {again}."]


def test_a_game_with_its_own_box_for_pronouns_keeps_it(open_table):
    game = 'engine = "pbta"\nkey = "own"\ntitle = "Own"\nstats = ["cool"]\n[fields]\n'
    Path("own.toml").write_text(game + 'pronouns = { options = ["he/him", "she/her"] }')
    table = open_table()
    table.play("new Own --game own.toml", "add Ash pronouns=he/him")
    table.play("ash cool 5 5: cuts the power", "ash cool 5 5: runs and hides")
    assert story(table) == ["Ash cuts the power. He runs and hides."]


def test_a_callsign_or_a_first_name_follows_the_whole_name_unless_it_is_shared(squad):
    squad.play("add Mara Okoye callsign=Wick", "add Sol Marr", "add Sol Dunn", "add Kira Voss")
    squad.play(*(f"{who} stealth 5 5: hides" for who in ("wick", "marr", "kira") * 2))
    assert story(squad) == [
        "Mara “Wick” Okoye hides. Sol Marr hides. Kira Voss hides."
        " Wick hides. Sol Marr hides. Kira hides."
    ]


def test_a_help_is_told_as_help_and_a_spoiled_roll_as_failed(squad):
    squad.play("add Mara", "add Sal", "mara stealth 4 4: crosses the yard", "sal help mara 5 5")
    squad.play("choose 1")
    assert story(squad) == [
        "Mara crosses the yard. Sal steps in, and makes the difference for Mara."
    ]
    squad.play("undo", "choose 2")
    assert story(squad)[0].startswith("Mara fails to cross the yard. Sal steps in, and spoils")


def test_own_words_have_nothing_of_ours_but_outcomes(crew):
    crew.play("scene Der Hafen", "kira hack 2: öffnet die Tür", "harm kira 2 Verbrannt")
    crew.play("complication: Wachen kommen", "set dex dead", "thread Wer war es?", "tick vault 4")
    assert story(crew, "--own-words") == [
        "Kira: öffnet die Tür (failure). Kira: Verbrannt (harm). Wachen kommen. Vault (full)."
        " Dex (dead)."
    ]


def test_each_right_to_left_value_keeps_its_own_direction(table):
    table.play(
        "add שרה", "add نجمة", "harm שרה 1 חתך, עמוק", "harm نجمة 2 جرح", "שרה hack 2 2: פורצת!"
    )
    text = told(table).replace(OPEN, "{").replace(CLOSE, "}")
    assert "Still hurt: {שרה}, with {חתך, עמוק} (lesser); {نجمة}, with {جرح} (moderate)." in text
    assert f"falls short: {OPEN}פורצת!{CLOSE}" in table.play("previously")


def test_a_table_can_change_a_sentence_and_a_fault_in_its_file_is_named(crew):
    (folder := Path("crewlog-templates")).mkdir()
    crew.play("kira hack 2: splices the lock")
    (folder / "wording.toml").write_text('[roll]\nfailure = "{who} blows it, trying to {do}"')
    assert story(crew) == ["Kira blows it, trying to splice the lock."]
    assert "blows it" in crew.play("previously")
    faults = {
        '[roll]\nfailure = "{whom}"': "roll.failure has {whom}, and takes",
        '[roll]\nfailur = "x"': "there is no sentence roll.failur",
        "[roll]\nfailure = 3": "must be a short text",
        "roll = 'x'": "roll must be a table",
        "[roll": "wording.toml is broken",
    }
    for text, fault in faults.items():
        (folder / "wording.toml").write_text(text)
        assert fault in crew.refuse("recap -o -")


def test_an_edited_copy_of_every_wording_file_is_taken(squad):
    squad.play("add Mara", "mara stealth 1 1", "templates")
    for path in Path("crewlog-templates").rglob("*.toml"):
        path.write_text(
            path.read_text("utf-8").replace("falls short", "is a shambles") + "\n", "utf-8"
        )
    assert story(squad) == ["Mara's sneaking is a shambles."]


def test_an_npcs_move_is_not_told_as_the_squads(squad):
    squad.play("add Wick", "npc Patrol", "patrol assault total 12", "choose 2 3 4")
    assert "squad" not in told(squad, "--story")


def test_two_sixes_on_no_dice_are_explained(table):
    table.play("add Kira", "kira hack 6 6")
    assert "the lower of two counts, and two sixes are no critical" in told(table)


def test_xp_after_the_end_stays_with_its_session(table):
    table.play("add Kira", "session start", "session end", "thread Next", "xp kira 2")
    table.play("add Dex", "xp dex 1", "session start")
    assert "Playbook XP 0 → 2" in told(table, "1")
    assert recap(players(table), 2).since == ["Dex joins", "Dex playbook XP 0\u00a0→\u00a01"]


def test_an_earlier_session_is_told_with_the_latest_names(table):
    table.play("add Kira", "npc Hob", "place Dock", "clock new Fuse 4", "hob hack 6", "tick fuse 3")
    table.play("set hob where=dock", "session end", "kira hack 6")
    table.play("rename hob Otto", "rename dock Pier", "rename fuse Wick")
    volume = written(table, "book", "--sessions", "1-1", ending=".html")
    for text in (table.play("previously 1"), volume[volume.index("<body") :]):
        assert "Otto" in text and "Wick" in text and not re.search(r"\b(Hob|Dock|Fuse)\b", text)


def test_the_cast_says_who_was_not_there_at_the_start(table):
    table.play("add Kira", "add Pip", "set pip dead", "kira hack 6", "set pip status=present")
    assert "**Pip**: dead" in told(table)


def test_a_recap_opens_on_the_hook_and_a_plan_stands_under_its_job(table):
    table.play("add Kira", "xp kira playbook 8", "session start", "advance kira --ability Ace")
    table.play("note The hook", "plan social The gala", "scene Outside", "job start Lift")
    text = told(table)
    order = ["The hook", "The job: Lift", "The plan is a social approach", "Kira gains Ace"]
    assert sorted(order, key=text.index) == order


def test_a_pick_is_told_as_what_happened_with_no_rule_text(squad):
    squad.play("add Ghost weapons=Rifle", "npc Sniper", "ghost load sniper 8 --weapon rifle")
    squad.play("choose 2")
    assert story(squad) == ["Ghost lands a shot on Sniper, but Ghost's rifle jams."]
