"""What the GM can do by touch alone, with no browser between."""

import random
from contextlib import suppress

import pytest

from recorder.app.seats.jargon import without_jargon
from rules.errors import Problem
from tests.effort import quick_run_takes, sized
from tests.invented import OPENINGS, some_lines
from tests.recorder.app.seats.tapping import controls_in, labelled, pane_of, send, view_of


def dues_of(seats):
    return {row["label"]: row["controls"] for row in view_of(seats, "gm")["dues"]}


def played(open_table, game, lines):
    table, chance = open_table(game), random.Random(3)
    table.play(*OPENINGS[game])
    while table.entry < lines:
        for line in some_lines(game, chance):
            with suppress(Problem):
                table.play(line)
    return table


@quick_run_takes(2)
@pytest.mark.parametrize("game", OPENINGS)
def test_an_amending_form_that_is_sent_as_it_opens_changes_nothing(open_table, seat, game):
    seats = seat(table := played(open_table, game, sized(45, 160)))
    before, amended = table.shown | {"entry": 0}, 0
    for line in table.campaign.history().timeline[1:]:
        forms = [
            c for c in controls_in(pane_of(seats, "entry", line=line.line_id)) if "inputs" in c
        ]
        for form in forms:
            reply = send(seats, "gm", form)
            assert reply.status == 200 or "nothing" in reply.brief, (line.said, reply.text)
            amended += 1
            now = table.campaign.history().resolution.version(line)
            assert (now.events, now.note, now.secret) == (line.events, line.note, line.secret)
    assert amended > 30 and table.shown | {"entry": 0} == before


def test_an_amending_form_changes_what_is_changed_and_keeps_the_dice_and_the_secrecy(crew):
    crew.table.play("kira hack desperate 6 2 clock vault --secret: Splices it")
    form = next(controls_in(pane_of(crew, "entry", line=crew.table.entry)["panels"]))
    next(one for one in form["inputs"] if one["label"] == "Position")["value"] = "controlled"
    assert send(crew, "gm", form).status == 200
    entry, roll = crew.table.json("log")[-1], crew.table.last_roll
    assert (roll.position, roll.dice, entry["secret"]) == ("controlled", (6, 2), True)


def test_the_engagement_and_an_entanglements_choice_are_due_until_they_are_tapped(open_table, seat):
    table = open_table("blades")
    table.play("add Kira", "score start Heist")
    seats = seat(table)
    assert send(seats, "gm", dues_of(seats)["The engagement roll"][0]).status == 200
    assert "The engagement roll" not in dues_of(seats)
    table.play("score end", "entanglement 2 2", "note Meanwhile")
    first, second = dues_of(seats)["Choose the entanglement"]
    assert send(seats, "gm", second).status == 200
    assert "Choose the entanglement" not in dues_of(seats)
    assert second["label"] in table.play("log") and first["label"] != second["label"]


@pytest.mark.parametrize(
    ("lines", "due"),
    [
        (["stress kira 9"], "A trauma is due for Kira"),
        (["xp kira insight 6"], "Kira's insight XP is full: an advance is due"),
        (["xp crew 8"], "A crew advance is due"),
        (["tick vault 8"], "Vault is full"),
        (["kira hack 6 6 6 bargain A debt"], "Kira's bargain is unpaid: A debt"),
        (["job end"], "The payoff"),
        (["job end"], "The job's heat"),
        (["job end"], "The entanglement"),
        (["set crew hull=2 engines=2 cred=9", "job end"], "Upkeep of 1 cred"),
    ],
)
def test_a_due_is_settled_by_its_own_control(crew, lines, due):
    crew.table.play(*lines)
    reply = send(crew, "gm", dues_of(crew)[due][0])
    assert reply.status == 200 and due not in dues_of(crew), reply.text


def test_a_downtime_due_opens_the_sheet_at_its_activities(crew):
    crew.table.play("job end")
    (control,) = dues_of(crew)["Kira has 2 free activities left"]
    assert control["opens"] == f"sheet?who={crew.id_of('kira')}&at=downtime"
    assert (
        pane_of(crew, "sheet", who=crew.id_of("kira"), at="downtime")["panels"][0]["key"]
        == "downtime"
    )


def test_the_timeline_has_the_whole_campaign_with_struck_lines_and_search(crew):
    crew.table.run("\n".join(f"note Line {number}" for number in range(50)))
    crew.table.play("harm dex 2 Shot --secret", "undo 7")
    first = pane_of(crew, "timeline")
    rest = pane_of(crew, "timeline", before=first["lines"][-1]["line_id"])
    lines = first["lines"] + rest["lines"]
    assert [line["line_id"] for line in lines] == list(range(crew.table.entry - 1, 0, -1))
    assert [line["line_id"] for line in lines if line["struck"]] == [7]
    (found,) = pane_of(crew, "timeline", q="SHOT dex")["lines"]
    assert found["secret"] and send(crew, "gm", found["reveal"]).status == 200
    assert send(crew, "gm", next(controls_in(pane_of(crew, "entry", line=7)))).status == 200
    assert not any(line["struck"] or line["secret"] for line in pane_of(crew, "timeline")["lines"])


def test_undo_names_the_entry_that_it_strikes(crew):
    crew.table.play("harm dex 2 Shot")
    undo = labelled(crew, "gm", "Undo")
    crew.play("kira", "stress +1")
    assert "Shot" in undo["detail"] and send(crew, "gm", undo).status == 200
    assert (crew.table.character("kira").stress, crew.table.character("dex").harm_levels()) == (
        1,
        [],
    )


def test_editing_a_text_in_public_does_not_publish_its_secret_part(crew):
    crew.table.play("set kira notes=Owes Marl", "set kira notes+=Is the mole --secret")
    pane = pane_of(crew, "sheet", who=crew.id_of("kira"))
    inputs = next(c for c in controls_in(pane) if c["label"] == "Details")["inputs"]
    assert "mole" not in next(one["value"] for one in inputs if one["label"] == "Notes")


@pytest.mark.parametrize(
    "query", [{"who": "p99.0"}, {"line": "9" * 30}, {"line": "²"}, {"field": "x"}]
)
@pytest.mark.parametrize("name", ["sheet", "clock", "why", "entry", "nothing"])
def test_a_pane_for_what_is_not_there_says_so(crew, name, query):
    assert pane_of(crew, name, **query)["panels"] == []


def test_armor_lowers_a_complication_which_can_still_be_resisted(crew):
    crew.table.play("complication serious --clock vault: Guards arrive")
    assert view_of(crew, "kira")["questions"][0]["label"] == "Guards arrive"
    assert send(crew, "kira", labelled(crew, "kira", "Use armor")).status == 200
    assert (crew.table.ticks("vault"), crew.table.character("kira").armor_left) == (2, 0)
    assert send(crew, "dex", labelled(crew, "dex", "Resist")).status == 200
    assert (crew.table.ticks("vault"), crew.table.findings) == (1, [])


@pytest.mark.parametrize(
    ("message", "plain"),
    [
        ("#12 waits no longer. Ask the GM.", "That waits no longer. Ask the GM."),
        ("Softens the harm (Cut) of #7. `also avoid` cancels it.", "Softens the harm (Cut)."),
        ("Upkeep of 1 cred, or `upkeep skip`", "Upkeep of 1 cred"),
        ("Kira has no armor. Add --force to go on.", "Kira has no armor."),
    ],
)
def test_a_message_for_a_finger_has_nothing_to_type(message, plain):
    assert without_jargon(message) == plain


def waiting_of(seats):
    return {row["label"]: row["controls"] for row in view_of(seats, "gm")["questions"]}


@pytest.mark.parametrize(("control", "harm"), [(0, []), (1, ["Shot"])])
def test_the_harm_of_a_roll_that_now_succeeds_waits_to_be_settled(crew, control, harm):
    crew.table.play("dex scrap 2 2", "harm dex 3 Shot", "resist dex prowess 5")
    assert "`undo 7 8` strikes them" in crew.table.shell("amend", "6", "6", "2")[2]
    (label,) = (label for label in waiting_of(crew) if label.startswith("No longer fits"))
    assert send(crew, "gm", waiting_of(crew)[label][control]).status == 200
    assert label not in waiting_of(crew) and crew.table.character("dex").harm["2"] == harm


@pytest.mark.parametrize(
    ("lines", "is_listed"),
    [
        (["dex scrap 6 2", "harm dex 1 Cut"], False),
        (["dex scrap 2 2", "harm dex 1 Cut", "amend 6 6 2", "let go --on 6"], False),
        (["dex scrap 2 2", "harm dex 1 Cut", "amend 6 6 2"], True),
    ],
)
def test_retelling_a_roll_neither_opens_nor_settles_what_it_cost(crew, lines, is_listed):
    crew.table.play(*lines, "amend 6: throws the guard in")
    assert any(label.startswith("No longer fits") for label in waiting_of(crew)) == is_listed


def test_a_miss_and_a_hit_wait_for_the_mc_while_others_play_on(drop):
    drop.table.play("ghost pressure 1 2", "damage anvil 2d6 3 4 at sniper", "anvil stealth 6 6")
    assert list(waiting_of(drop)) == ["For Ghost", "Sniper is hit for 7"]
    assert send(drop, "gm", waiting_of(drop)["For Ghost"][1]).status == 200
    assert list(waiting_of(drop)) == ["Sniper is hit for 7"]
    assert drop.table.character("ghost").wounds == 1
    drop.table.play("ghost pressure 1 2")
    assert send(drop, "gm", waiting_of(drop)["For Ghost"][2]).status == 200
    assert "For Ghost" not in waiting_of(drop) and "waits" not in str(view_of(drop, "ghost"))


def test_only_the_gm_can_have_the_crew_pay_and_an_npc_has_no_downtime(crew):
    crew.table.play("npc Hob", "kira hack 6 6", "job end", "session end")
    kira, hob = (pane_of(crew, "sheet", who=who) for who in list(crew.table.state.characters)[::2])
    assert "--from crew" in str(kira) and "Hand over cred" in str(kira)
    assert "--from crew" not in str(view_of(crew, "kira"))
    assert "Downtime" not in str(hob) and "Mark XP" not in str(hob)


def test_retell_takes_a_few_words_on_each_moment_and_keeps_their_secrecy(crew):
    crew.table.play("kira hack 6 6", "kira hack desperate 1 1 --secret", "session end")
    assert "Retell" in [one["label"] for one in view_of(crew, "gm")["tools"]]
    for form in list(controls_in(pane_of(crew, "retell"))):
        assert send(crew, "gm", form).status == 200
    rolls = crew.table.campaign.history().timeline[-3:-1]
    assert [(bool(one.note), one.secret) for one in rolls] == [(True, False), (True, True)]
    assert pane_of(crew, "retell")["panels"] == []
