"""Starting an evening: `previously` and `prep`."""

import pytest

from tests.effort import quick_run_takes
from tests.exports.campaigns import LONG_NAME, MARKUP, prose
from tests.exports.paper import Printed, PrintedByBrowser, written


@pytest.fixture
def week(table):
    table.play("add Kira hack=1", "npc Hob where=Lock Nine gm_notes=ZZbribed", "debt 3")
    table.play(
        "faction new Guild", "faction clock guild Audit 6", "clock new Far 8", "tick audit 5"
    )
    table.play("session start Heist", "scene Customs", "note Hob waves them in", "kira hack 4")
    table.play("thread Who paid?", "thread ZZplot --secret", "note ZZwatched --secret")
    return table


@pytest.mark.parametrize("game", ["sv", "squad"])
def test_previously_takes_about_half_a_minute(demos, game):
    for session in range(1, demos[game].state.session + 1):
        _, *spoken = demos[game].play(f"previously {session}").splitlines()
        assert 40 <= len(" ".join(spoken).split()) <= 95


def test_session_start_shows_it_without_the_secrets(week):
    told = week.play("session end", "previously")
    assert "Hob waves them in" in told and "Who paid?" in told and "ZZ" not in told
    assert week.play("session start").endswith(told)
    assert week.play("previously") == told
    secrets = week.play("previously --gm").removeprefix(told)
    assert all(word in secrets for word in ("ZZbribed", "ZZplot", "ZZwatched"))


def test_a_file_that_plays_on_is_not_held_up_by_it(week):
    assert "Previously" not in week.run("session start\nnote On")
    assert "Previously" in week.run("session start")


def test_previously_needs_a_session(table):
    assert "`session start` opens" in table.refuse("previously")


def test_prep_has_threads_secrets_clocks_debts_and_who_was_seen_where(week):
    lines = written(week, "prep", ending=".md").splitlines()
    wanted = [
        "# Before session 2",
        "- ZZplot. (secret)",
        "- **Audit** 5 of 6, nearly full, Guild",
        "- **Far** 0 of 8",
        "- The crew has a debt of 3, and no cred.",
        "- **Session 1, Customs (entry 15)** ZZwatched.",
        "- **Hob** ZZbribed.",
        "- **Hob** at Lock Nine · session 1, Customs",
    ]
    assert [line for line in lines if line in wanted] == wanted


@quick_run_takes(1)
@pytest.mark.parametrize(("printed", "paper"), [(Printed, "letter"), (PrintedByBrowser, "a4")])
def test_a_crowded_prep_is_one_page_that_keeps_the_latest(week, printed, paper):
    for n in range(25):
        week.play(f"npc N{n}x role='{prose(60, 'r')}' gm_notes='{prose(n * 30, 'g')}'")
        week.play(
            f"thread {prose(200, f't{n}x')}", f"clock new 'C{n} {LONG_NAME[:60]}' 12 --secret"
        )
    week.play("set hob gm_notes=Newest", f"note {MARKUP} --secret")
    page = printed(week, "prep", "--paper", paper)
    assert (page.pages, page.lacks("Newest", "t24x", "more: type threads")) == (1, [])


def test_an_empty_campaign_has_a_prep(table):
    assert Printed(table, "prep").lacks("Before session 1", "Nothing is noted yet") == []


def test_a_card_has_gm_notes_only_in_the_gms_copy(week):
    public, gms = Printed(week, "sheet", "hob"), Printed(week, "sheet", "npcs", "--gm")
    assert public.lacks("Lock Nine", "ZZbribed", "Prowess") == ["ZZbribed", "Prowess"]
    assert (gms.lacks("ZZbribed"), gms.faults()) == ([], [])
    assert Printed(week, "sheet", "hob", "--full").lacks("Prowess") == []
