"""What a recap selects, when it tells it, and the shape that it gives an evening."""

from pathlib import Path

import pytest

from exports.recap.short import length_of
from exports.recaps import recap
from tests.exports.campaigns import MARKUP, prose
from tests.exports.paper import Printed, written
from tests.exports.recap.reading import story, told
from tests.exports.secrecy.outputs import players


@pytest.fixture
def crew(table):
    table.play("house dice=loose", "add Kira hack=2", "add Dex hack=2", "add Tam hack=2")
    return table


def body(table, *words):
    return written(table, *words, ending=".html").partition("<body")[2]


def rolls(dice):
    return [f"{'dex' if n % 2 else 'kira'} hack {die} 1" for n, die in enumerate(dice.split())]


@pytest.mark.parametrize(
    ("lines", "arc", "headline"),
    [
        (rolls("6 4 6"), "clean", "“Lift” goes off cleanly"),
        (rolls("2 2 4 6 4"), "comeback", "“Lift” starts badly, and Dex turns it round"),
        (rolls("6 6 2 4 2"), "collapse", "“Lift” starts well and ends badly"),
        (rolls("2 6 2"), "rough", "Little goes right in “Lift”"),
        ([*rolls("4 6 4"), "harm kira 1 Cut"], "mixed", "Dex stands out in “Lift”"),
        ([*rolls("6 6 4"), "harm kira 3 Shot"], "costly", "“Lift” costs Kira dearly"),
        ([*rolls("6 6 4"), "harm kira 1 Cut", "resist kira prowess 6"], "clean", None),
        ([*rolls("6 6 6"), "set tam dead"], "costly", "Tam dies in “Lift”"),
        (rolls("6 6"), "", ""),
    ],
)
def test_a_job_has_the_arc_that_its_log_supports(crew, lines, arc, headline):
    crew.play("job start Lift", *lines, "job end")
    whole = recap(players(crew), 1)
    assert [job.arc for job in whole.jobs] == [arc]
    assert headline is None or whole.headline == headline


def test_a_job_over_two_sessions_is_judged_whole(crew):
    crew.play("job start Lift", *rolls("2 2"), "session start", *rolls("6 6 6"), "job end")
    first, second = (recap(players(crew), number) for number in (1, 2))
    assert (first.jobs, [job.arc for job in second.jobs]) == ([], ["comeback"])


def test_a_roll_weighs_by_its_odds_and_its_stakes(crew):
    crew.play("set tam hack=1", "kira hack controlled 6 1", "kira hack 6 1", "tam hack 6")
    crew.play("tam hack desperate 6")
    weights = [moment.weight for moment in recap(players(crew), 1).scenes[-1].moments]
    assert weights == sorted(set(weights))


def test_small_rolls_are_folded_and_everyone_keeps_a_moment(crew):
    crew.play("kira hack 6 1: cuts the power", "dex hack 6 1: opens the door", "tam hack 4 1")
    crew.play("kira hack 4 1", "dex hack 4 1", "kira skulk 4 4", "scene Later", "dex hack 4 1")
    assert story(crew) == [
        "Kira cuts the power. Dex opens the door."
        " Tam's hacking, Kira's sneaking and Dex's hacking pay off."
    ]
    crew.play(*(f"kira hack 6 6: works wonder {n}" for n in range(20)))
    assert all(text in told(crew, "--short") for text in ("Dex opens", "Tam's hacking"))


def test_a_cause_from_an_earlier_session_is_named(crew):
    crew.play("clock new Doom 2", "kira hack bargain 'leaves prints' 4 4 4", "thread Who paid?")
    crew.play("session start", "paid", "tick doom 2", "thread close paid")
    assert story(crew) == [
        "Kira's bargain from session 1 comes due: leaves prints. The clock “Doom”, from session 1,"
        " fills at last. A loose end from session 1 is tied up: Who paid?"
    ]


def test_prep_is_not_story_until_play_touches_it(crew):
    crew.play(
        "npc Hob role=Clerk: a tired man", "session start", "npc Vane role=Agent", "kira hack 6"
    )
    crew.play(
        "place Dock kind=Port", "set hob wants=Quiet", "session start", "note Hob waves them in"
    )
    crew.play("session start", "note Hob again")
    assert not any(name in body(crew, "recap", 1) for name in ("Hob", "Vane"))
    assert "**Hob**: Clerk" in told(crew, 2, "--story") and "Clerk" not in told(crew, 3, "--story")


def test_a_reveal_is_told_when_it_happens_and_the_earlier_recap_stays(crew):
    crew.play("note The fixer lied --secret", "npc Vane role=Agent --secret", "session start")
    crew.play("thread Vane has a tag on the hull --secret", "vane hack 6 6: tags the hull")
    crew.play("clock new Doom 4 --secret", "tick doom 3", "kira hack 6 1: cuts the power")
    before = [told(crew, 1, *flags) for flags in ((), ("--story",), ("--short",))]
    crew.play("session start", "dex hack 6 1: opens the door", "reveal 6", "reveal vane")
    crew.play("reveal doom", "reveal 9")
    assert [told(crew, 1, *flags) for flags in ((), ("--story",), ("--short",))] == before
    text = " ".join(story(crew, 2))
    wanted = ["opens the door", "It comes out: The fixer lied", "learns of Vane", "tags the hull"]
    assert sorted(wanted, key=text.index) == wanted and "brewing: “Doom”" in text
    assert "The fixer lied" in told(crew, 1, "--gm")


def test_a_death_leads_and_the_dead_leave_the_tables_sheets(crew):
    crew.play(*rolls("6 6 6"), "set tam dead: holding the door", "session summary A fine night")
    assert told(crew, "--short").splitlines()[1] == "**Tam dies**"
    assert crew.play("previously").splitlines()[1].strip().startswith("Tam dies holding the door.")
    crew.play("set dex retired=yes")
    sheets, own = (body(crew, "sheet", *who) for who in ((), ("tam",)))
    assert [name in sheets for name in ("Kira", "Dex", "Tam")] == [True, False, False]
    assert "Tam" in own and "Tam dies holding" in written(crew, "book", ending=".html")


def test_the_short_recap_fits_one_message_and_keeps_a_death(crew):
    crew.play("session start", "set tam dead: holding the door", "job end", "upkeep")
    crew.play(*(f"note 🚀 {prose(300, 'x')} {MARKUP}" for _ in range(9)))
    crew.play(f"session summary {'*' * 3000}", f"thread {'_' * 900}")
    short = told(crew, "--short")
    assert 1500 < length_of(short) <= 2000 and "Upkeep" not in short
    assert "Tam dies holding the door" in short and "- Tam: dead" in short


def test_one_characters_story_has_their_turns_scars_bonds_and_advances(crew):
    crew.play("set kira friends=Marl", "kira hack 6 1 1 assist dex: cuts the power")
    crew.play("tam hack 6 1: opens the door", "harm kira 3 Shot", "xp kira playbook 8")
    crew.play(
        "session start Again", "advance kira --ability Ace", "harm kira 1 Poison --secret -m Sips"
    )
    crew.play("set kira dead: holding the door")
    text = told(crew, "--who kira")
    wanted = ["Died in session 2", "> Kira dies holding", "cuts the power", "## Session 2: Again"]
    wanted += ["Shot (session 1)", "Friend: Marl", "helped by Dex once", "Ace (session 2)"]
    assert sorted(wanted, key=text.index) == wanted and "Poison" not in text
    assert "cuts the power" not in told(crew, "2 --who kira")
    assert "Poison" in told(crew, "--who kira --gm") and "Ace" in told(crew, "--who kira --short")
    assert Printed(crew, "recap", "--who", "kira").lacks("Kira dies holding the door") == []
    crew.play("npc Mole --secret")
    assert "is secret" in crew.refuse("recap --who mole") and "book" in crew.refuse(
        "recap --who crew"
    )


def test_retell_lists_what_matters_and_has_no_story(crew):
    crew.play("kira hack 6 6", "dex hack 2 1: slips", "complication", "stress dex 1")
    crew.play("dex hack desperate 2 1 --secret", "kira hack 4 1")
    listed = crew.json("retell")
    assert [(one["entry"], one["secret"]) for one in listed] == [(6, False), (8, False), (10, True)]
    assert "`amend 6: splices the lock`" in crew.play("retell")


def test_the_readme_quotes_the_demos_short_recap(demos):
    quoted = (f"> {line}".rstrip() for line in told(demos["sv"], 1, "--short").splitlines())
    assert "\n".join(quoted) in (Path(__file__).parents[3] / "README.md").read_text("utf-8")
