"""A public line that touches a secret gives none of it away, and its answer says so."""

import pytest

from recorder.campaign.players_side import PlayersSide
from rules.errors import Problem
from tests.exports.secrecy.outputs import documents, known_to, page, page_data, players, recap


def latest_roll(table):
    return page_data(table)["rolls"][0]


def test_a_secret_abilitys_die_is_not_named(heist):
    answer = heist.play("ability kira Mole --dice 1 --for hack --secret", "kira hack push 4 3 1")
    assert 'The players see this line, but not "Mole +1d".' in answer
    assert "Mole" not in documents(players(heist))
    roll = latest_roll(heist)
    assert (roll["working"], roll["kept"]) == ("3 dice: Hack 1, push", [0])


@pytest.mark.parametrize("correction", ["undo 6", "amend 6 note Nothing --secret"])
def test_it_stays_unnamed_when_the_secret_line_is_taken_back(heist, correction):
    heist.play(
        "ability kira Mole --dice 1 --for engagement --secret", "engagement --edge Help 4 3 1"
    )
    heist.play(correction)
    assert "Mole" not in known_to(players(heist))
    assert latest_roll(heist)["working"] == "3 dice: luck, Help +1d"


def test_a_secret_rating_or_harm_is_not_in_a_rolls_working(heist):
    heist.play("set kira hack=3 --secret", "harm kira 2 Shot --secret", "kira hack hurt 4 3")
    assert latest_roll(heist)["working"] == "2 dice"


def test_a_secret_forward_is_not_in_a_moves_working(convicts):
    answer = convicts.play("forward doc -2 --secret", "doc medic 4 4")
    assert 'but not "forward -2"' in answer
    assert latest_roll(convicts)["working"] == "8 on the dice, Cool +1"
    assert "forward" not in recap(convicts).lower()


def test_a_secret_weapon_and_a_secret_target_are_left_out_of_damage(convicts):
    convicts.play("weapon doc Railgun damage=2d8 --secret", "set doc damage_bonus=3 --secret")
    convicts.play("add Sniper --npc --secret", "damage doc rail 7 2 --target sniper")
    roll = latest_roll(convicts)
    assert (roll["what"], roll["working"], roll["verdict"]) == ("Damage", "", "12 damage")


@pytest.mark.parametrize("typed", ["poi", "Poisoned"])
def test_healing_a_secret_harm_is_secret(heist, typed):
    heist.play("harm dex 1 Poisoned", "harm kira 1 Poisoned --secret")
    answer = heist.play(f'heal kira {typed} -m "The antidote"')
    assert "The players see nothing of this line" in answer
    assert 8 not in [beat.line_id for beat in players(heist).timeline]


def test_the_same_text_typed_in_public_is_public(convicts):
    convicts.play("add Sniper --npc --secret weapons=Rifle", "weapon moth Knife --secret", "undo")
    assert "players" not in convicts.play("weapon moth Rifle") + convicts.play("weapon moth Knife")
    moth = next(c for c in players(convicts).state.characters.values() if c.name == "Moth")
    assert [weapon.name for weapon in moth.weapons] == ["Rifle", "Knife"]


@pytest.mark.parametrize("hidden", ["--secret", "--name-only"])
@pytest.mark.parametrize(
    "line", ["complication serious --clock betrayal", "fortune knives 4 4 clock betrayal"]
)
def test_a_line_that_is_only_there_to_tick_a_secret_clock_is_secret(heist, hidden, line):
    heist.play("faction new Knives tier=2", f"clock new Betrayal 6 {hidden}")
    before = page(heist), recap(heist)
    assert "The players see nothing of this line" in heist.play(f'{line} -m "Vex sells out"')
    assert (page(heist), recap(heist)) == before


def test_someones_own_roll_keeps_its_story_and_the_answer_says_so(heist):
    answer = heist.play("clock new Betrayal 6 --secret", "kira hack 6 clock betrayal -m Opens")
    assert "The players see this line and its story, but not Betrayal." in answer
    assert "Opens" in recap(heist)


def test_a_project_on_a_secret_clock_loses_its_story(heist):
    heist.play("clock new Bomb 6 --secret")
    answer = heist.play('downtime kira project hack 6 --clock bomb -m "Wires the charge"')
    assert "but not Bomb or its story" in answer
    assert "works on a project" in recap(heist) and "charge" not in recap(heist)


def test_a_secret_characters_roll_leaves_nothing_behind(heist):
    heist.play("add Mole hack=1 --secret")
    before = page(heist), recap(heist)
    answer = heist.play("mole hack assist dex 6 2 clock vault setup kira")
    assert "since they do not see Mole" in answer
    assert (heist.crew.gambits, page(heist), recap(heist)) == (1, *before)


@pytest.mark.parametrize(("leader", "heading"), [("dex", "Dex leads"), ("mole", "The group")])
def test_a_group_keeps_its_outcome_without_a_secret_members_dice(heist, leader, heading):
    heist.play("add Mole skulk=2 --secret", f"group {leader} skulk mole=6,5 dex=3,2")
    roll = latest_roll(heist)
    assert (roll["who"], roll["verdict"], roll["faces"]) == (heading, "success", [])
    assert [(other["who"], other["faces"]) for other in roll["others"]] == [("Dex", [3, 2])]
    assert "Mole" not in documents(players(heist))


def test_a_groups_dice_are_a_known_members_when_they_did_as_well(heist):
    heist.play("add Mole hack=2 --secret", "group kira hack mole=5,5 kira=4")
    assert latest_roll(heist)["faces"] == [4]


def test_a_list_that_starts_with_a_secret_character_keeps_the_others(heist):
    heist.play("add Mole --secret", "xp mole 2 kira 2", "load mole light kira heavy")
    kira = next(iter(players(heist).state.characters.values()))
    assert (kira.xp["playbook"], kira.load) == (2, "heavy")


@pytest.mark.parametrize(
    "unseen",
    [["mole hack 6 6"], ["dex hack 6 6 --secret"], ["dex hack 6 6", "also --secret"]],
)
def test_a_roll_that_the_players_do_not_see_leaves_a_consequence_open(heist, unseen):
    heist.play("add Mole --npc --secret", "harm kira 2 Burn", *unseen, "resist kira prowess 4 4")
    assert heist.character("kira").harm["1"] == ["Burn"]
    assert players(heist).state.characters["p2.0"].harm["1"] == ["Burn"]
    assert heist.findings == []


def test_revealing_that_roll_changes_nothing_that_was_played(heist):
    heist.play("harm kira 2 Burn", "dex hack 6 6 --secret", "resist kira prowess 4 4", "reveal 7")
    assert (heist.character("kira").harm["1"], heist.findings) == (["Burn"], [])


@pytest.mark.parametrize("then", [["paid"], ["paid", "undo 6"]])
@pytest.mark.parametrize("flag", ["", "--secret"])
def test_a_paid_bargain_has_no_entry_number(heist, flag, then):
    heist.play(f"kira hack --bargain Debt 4 3 {flag}", *then)
    assert "#6" not in documents(players(heist))


def test_a_pick_for_a_secret_roll_is_secret(convicts):
    answer = convicts.play("moth parkour 4 4 --secret", "choose 1")
    assert "since they do not see #6" in answer
    assert "Moth" not in recap(convicts).partition("## Before")[0].partition("The cast")[0]
    assert [beat.line_id for beat in players(convicts).timeline][-1] == 5


@pytest.mark.parametrize(
    "line", ['faction new Knives notes="Kill him"', 'add Knives --npc notes="Kill him"']
)
def test_notes_on_a_faction_or_an_npc_are_said_to_be_public(heist, line):
    assert "The players will see the notes on Knives." in heist.play(line)
    assert "players" not in heist.play("set knives notes=Hush --secret", "set kira notes=Tall")


def test_public_text_that_names_a_secret_is_refused(heist):
    heist.play("add Oré --npc --secret")
    assert "names a secret: Oré" in heist.refuse('kira hack 4 -m "Finds a trace of ore"')
    assert "players" not in heist.play("note More trouble")
    heist.play("add The Vex Nightshade alias Whisper --npc --secret")
    assert all("it names" in heist.refuse(f"note {name} waits") for name in ("Vex", "Whisper"))
    assert "players" not in heist.play("note The dock is quiet")


def test_an_ordinary_line_never_reads_the_whole_log(heist, monkeypatch):
    heist.play("clock new Betrayal 6 --secret", "note Hush --secret", "set dex notes=X --secret")
    monkeypatch.setattr(type(heist.campaign), "history", None)
    assert "players" not in heist.play("kira hack 4", "heat +1", "tick vault", "undo")


def test_a_line_is_answered_though_the_log_cannot_be_read_for_its_notice(heist, monkeypatch):
    def held(*arguments, **options):
        raise Problem("Another program is holding it.")

    heist.play("clock new Betrayal 6 --secret")
    monkeypatch.setattr(PlayersSide, "around", held)
    answer = heist.play("tick betrayal")
    assert answer.startswith("#7 ") and "could not be worked out" in answer


@pytest.mark.parametrize(
    "line", ["ability kira Mole --dice 2 --for hack", "set kira items+=Mole friends+=Mole"]
)
def test_typing_a_secret_ability_or_item_again_does_not_publish_it(heist, line):
    assert 'they do not see "Mole"' in heist.play(f"{line} --secret", line)
    assert "Mole" not in known_to(players(heist))
    assert "`reveal 6`" in heist.refuse("reveal 7")
    assert "`reveal 6`" in heist.refuse("reveal mole")


def test_the_answer_gives_the_players_numbers_where_they_differ(heist):
    assert "other numbers: Kira stress 0 → 1." in heist.play(
        "stress kira +3 --secret", "stress kira +1"
    )
    assert "other numbers: Vault 0 → 1/8." in heist.play("tick vault 2 --secret", "tick vault")
    assert "The players" not in heist.play("stress dex +1")


def test_the_answer_says_when_a_secret_has_shaped_a_public_result(heist):
    heist.play("house training_xp=3 --secret", "job start Vault", "job end")
    assert "a secret has shaped it" in heist.play("downtime kira train insight")
    assert "The players" not in heist.play("stress dex +1")


def test_a_move_that_was_rewritten_in_secret_does_not_show_its_new_stat(convicts):
    moves = convicts.path.with_name("moves.toml")
    moves.write_text('[[move]]\nname = "Parkour"\nshort = "parkour"\nstat = "cool"\n')
    convicts.play(f"moves load {moves.as_posix()} --secret", "doc parkour 4 4")
    assert latest_roll(convicts)["working"] == "8 on the dice"


def test_one_word_of_a_secret_characters_name_is_refused(heist):
    heist.play('add "Agent Vance" --npc --secret')
    assert "names a secret: Agent Vance" in heist.refuse("note Vance calls")
    assert "it names" not in heist.play("note An agent calls")
