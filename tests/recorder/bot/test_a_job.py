"""A GM and three members play a job, and the log is that of the same job typed at the prompt."""

import pytest

from tests.needs import needs_pango
from tests.recorder.bot.simulated import labels_on

pytestmark = needs_pango
CAST = ("kira", "dex", "sol")


def played(table):
    entries = table.campaign.history().entries
    return [(one.op, one.target, one.events, one.note, one.secret) for one in entries[1:]]


def at_the_prompt(open_table, game, *lines):
    table = open_table(game, "typed.crewlog")
    table.play(*lines)
    return table


@pytest.mark.parametrize(("game", "action"), [("sv", "hack"), ("blades", "tinker")])
def test_a_job_of_a_pool_game(open_table, start, game, action):
    opening = [f"add {name.title()} {action}=2 sway=1" for name in CAST]
    table = open_table(game)
    table.play(*opening)
    server = start(table, *CAST).seated()
    server.do("gm", "session start The Vault", "job start Vault", "clock new Alarm 6")
    server.do("gm", "clock new Betrayal 4 --secret", "stakes risky --for kira")
    server.press("dex", "Dex: Assist Kira 1 stress")
    form = server.slash("kira", "roll", what=action)
    server.submit("kira", form, "Push ·", what="Splices the lock")
    server.do("sol", "sway 4: Talks to the guard")
    server.submit("gm", server.press("gm", "GM: Harm"), what="Cracked rib")
    server.restart("tick betrayal 2")
    server.submit("sol", server.press("sol", "Sol: Resist"), "Prowess")
    server.do("dex", "stress 2")
    server.do("gm", f"amend {table.entry} stress dex 1", "job end", "session end")
    server.submit("dex", server.press("dex", "Dex: Mark XP"), "2")
    server.wait()

    typed = at_the_prompt(
        *(open_table, game, *opening, "session start The Vault", "job start Vault"),
        *("clock new Alarm 6", "clock new Betrayal 4 --secret", "stakes risky --for kira"),
        *("offer dex kira", f"kira {action} push assist dex: Splices the lock"),
        *("sol sway 4: Talks to the guard", "harm sol 2 Cracked rib", "tick betrayal 2"),
        *("resist sol prowess", "stress dex 2", "amend 16 stress dex 1", "job end", "session end"),
        "xp dex playbook 2",
    )
    assert (played(table), table.state) == (played(typed), typed.state)
    check_the_channel(server, "Splices the lock")
    assert "Dex stress 1 → 2" in server.posts and "Dex stress 1 → 3" not in server.posts


def test_a_drop_of_the_squad_game(squad, open_table, start):
    opening = [*(f"add {name.title()} tough=1" for name in CAST), "npc Sniper"]
    squad.play(*opening)
    server = start(squad, *CAST).seated()
    server.do("gm", "session start The Wall", "clock new Betrayal 4 --secret")
    server.do("kira", "dirty 4 4: Sand in the eyes")
    server.restart("tick betrayal 2")
    assert "the enemy calls for help" in server.posts[-1]
    server.submit("kira", server.press("kira", "Kira: Pick 1"), "Take a wound")
    server.do("sol", "parkour 1 2")
    server.submit("gm", server.press("gm", "MC: Make a move"), what="The ledge gives way")
    server.submit("dex", server.slash("dex", "roll", what="Cool"), "Modifier: +1")
    server.do("gm", "wound dex 2", f"amend {squad.entry + 1} wound dex 1", "session end")
    server.wait()

    typed = at_the_prompt(
        *(open_table, "squad", *opening, "session start The Wall", "clock new Betrayal 4 --secret"),
        *("kira dirty 4 4: Sand in the eyes", "tick betrayal 2", "choose kira 1"),
        *("sol parkour 1 2", "let go --on 11: The ledge gives way", "roll dex +1 --stat cool"),
        *("wound dex 2", "amend 14 wound dex 1", "session end"),
    )
    assert (played(squad), squad.state) == (played(typed), typed.state)
    check_the_channel(server, "Sand in the eyes")


def check_the_channel(server, story):
    assert sum(post.count(f"> {story}") for post in server.posts) == 1
    assert not any("Betrayal" in server.seen_by(name) for name in (*CAST, "stranger"))
    (recap,) = (one for one in server.messages if one.content.startswith("### Session 1"))
    assert [file.filename for file in recap.attachments] == ["test-session-1.pdf"]
    assert labels_on(recap) == [] and server.reports == []
