"""An import publishes nothing that its source hides. Whatever is hidden is called ZZMOLE."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recorder.imports.markup import visible_text
from tests.recorder.imports.samples import actor, imported, item, unplaced

SECRET = '<section class="secret">ZZMOLE</section>'
NOBODY = {"ownership": {"default": 0, "theGM": 3}}
CLOCK = {"flags": {"scum-and-villainy": {"clocks": {"size": 6, "progress": 2}}}}
GOAL = {"max": 4, "value": 1}


def printed_for_players(table):
    table.play("recap -o recap.html")
    return Path("recap.html").read_text("utf-8").upper()


@pytest.mark.parametrize(
    "hidden",
    [
        SECRET,
        "<SECTION id=a CLASS='big SECRET'>ZZMOLE</SECTION>",
        "<section\nclass = secret>ZZMOLE</section>",
        '<section title="a > b" class="secret">ZZMOLE</section>',
        '<section class="&#115;ecret">ZZMOLE</section>',
        '<section id="secret-a1">ZZMOLE</section>',
        '<section class="secret"><section>a</section>ZZMOLE</section>',
        f'<section class="secret">{SECRET}ZZMOLE</section>',
        '<section class="secret"><section class="secret revealed">ZZMOLE</section></section>',
        '<section class="secret"><!-- </section> -->ZZMOLE</section>',
        '<section class="secret"><a title="</section>">ZZMOLE</a></section>',
        '<div class="secret"><div>a</div>ZZMOLE</div>',
        '<span class="gm-only">ZZMOLE</span>',
        '<p data-visibility="gm">ZZMOLE</p>',
        "<secret-block>ZZMOLE</secret-block>",
        "<p hidden>ZZMOLE</p>",
        '<p style="display: none">ZZMOLE</p>',
        "<!-- ZZMOLE -->",
        "<script>ZZMOLE</script>",
    ],
)
def test_hidden_text_is_left_out_and_the_text_around_it_is_kept(table, hidden):
    told = imported(table, "a.json", actor(description=f"<p>Before.</p>{hidden}<p>After.</p>"))
    assert table.character("wren").notes == "Before.\nAfter."
    assert "players cannot see" in unplaced(told)[0]


@pytest.mark.parametrize(
    "hidden",
    [
        '<section class="secret"></div></p><p>ZZMOLE</section>',
        '<section class="secret"/>ZZMOLE</section>',
        '<p class="secret"><div>ZZMOLE</div></p>',
    ],
)
def test_in_broken_markup_all_that_follows_a_hidden_element_is_left_out(table, hidden):
    told = imported(table, "a.json", actor(description=f"<p>Before.</p>{hidden}<p>After.</p>"))
    assert table.character("wren").notes == "Before."
    assert "players cannot see" in unplaced(told)[0]


@given(st.lists(st.sampled_from(["<p>", "</p>", "<div>", "</div>", "<b>", "<", ">", '"', "<br>"])))
@settings(max_examples=200)
def test_nothing_but_its_own_end_tag_ends_a_secret(pieces):
    source = '<section class="secret">' + " ZZMOLE ".join(pieces) + "ZZMOLE"
    assert visible_text(source, is_html=True).text.strip() == ""


HIDDEN_TEXT = {
    "an ability": actor(items=[item("ability", "Sly", description=SECRET)]),
    "a look": actor(look=f"Tall {SECRET}"),
    "a harm": actor(harm={"light": {"one": f"Cut {SECRET}"}}),
    "a ship": actor("ship", description=SECRET),
    "an NPC": actor("npc", description=SECRET),
    "an NPC's notes": actor("npc", notes="ZZMOLE", goal="ZZMOLE"),
    "an NPC known by name": actor("npc", description="ZZMOLE", extra={"ownership": {"default": 1}}),
    "a faction's goal": actor("universe", items=[item("faction", "Guild", goal="ZZMOLE")]),
    "GM notes": actor(gmnotes="ZZMOLE"),
    "a module's notes": actor(extra={"flags": {"gm-notes": {"notes": "ZZMOLE"}}}),
    "a hidden item": actor(items=[item("item", "ZZMOLE", hidden=True)]),
    "an unseen friend": actor(items=[item("friend", "ZZMOLE", visible=False)]),
    "an item that a module hides": actor(
        items=[item("ability", "ZZMOLE") | {"flags": {"veil": {"hidden": True}}}]
    ),
    "a hidden ship": [actor(), actor("ship", "ZZMOLE", hidden=True)],
    "gm.csv": "Name,Secrets,Notes (GM only)\nWren,ZZMOLE,ZZMOLE\n",
    "crew.csv": "Name,Notes,Secret\nWren,,\ncrew,ZZMOLE,yes\n",
    "pasted.csv": "Name,Notes\nWren,<p class=secret>ZZMOLE</p>\n",
    "comments.md": "|Name|Notes|\n|-|-|\n|Wren|%%ZZMOLE%%|\n<!--\n|ZZMOLE||\n-->\n",
    "gm.toml": '[Wren]\ngm.notes="ZZMOLE"\n[gm_notes]\nnotes="ZZMOLE"\n',
    "items.toml": '[Wren]\nitems=[{name="ZZMOLE", secret=true}, {name="Rope", gm="ZZMOLE"}]\n',
}
HIDDEN_THINGS = {
    "a faction": actor(
        "faction-status", items=[item("faction", "ZZMOLE", visible=False, goal_clock=GOAL)]
    ),
    "a faction on a hidden sheet": actor(
        "universe", items=[item("faction", "ZZMOLE")], extra=NOBODY
    ),
    "an NPC": actor("npc", "ZZMOLE", goal_clock=GOAL, extra=NOBODY),
    "an NPC before 2022": actor("npc", "ZZMOLE", extra={"permission": {"default": 0}}),
    "a clock": actor("🕛 clock", "ZZMOLE", extra=CLOCK | NOBODY),
    "secret.csv": "Name,Secret\nZZMOLE,yes\n",
    "status.csv": "Name,Status\nZZMOLE,Hidden\n",
    "twice.csv": "Name,Secret,secret\nZZMOLE,yes,no\n",
    "hidden.csv": "Name,Hidden?\nZZMOLE,✓\n",
    "gm.csv": "Name,GM only\nZZMOLE,TRUE\n",
    "visible.csv": "Name,Visible to players\nZZMOLE,no\n",
    "unticked.csv": "Name,Public\nWren,x\nZZMOLE,\n",
    "visibility.csv": "Name,Visibility\nZZMOLE,GM only\n",
    "sideways.csv": "Name,Wren,ZZMOLE\nHidden,,yes\n",
    "title.csv": "Name,Hack\nWren,1\nSecret NPCs,\nZZMOLE,1\n",
    "section.md": "# Us\n## For the GM's eyes\n### Cast\n|Name|\n|-|\n|ZZMOLE|\n",
    "warning.csv": "Name,Hack\nWren,1\nDo not show players,\nZZMOLE,1\n",
    "bold.md": "**Secret NPCs**\n\n|Name|\n|-|\n|ZZMOLE|\n",
    "underlined.md": "Secret NPCs\n-----\n\n|Name|\n|-|\n|ZZMOLE|\n",
    "colon.md": "These are hidden for now:\n|Name|\n|-|\n|ZZMOLE|\n",
    "parts.md": "**GM only**\n\n**NPCs**\n|Name|\n|-|\n|ZZMOLE|\n",
    "fold.md": "<details><summary>GM only</summary>\n\n|Name|\n|-|\n|ZZMOLE|\n</details>\n",
    "callout.md": "> [!secret]- GM only\n> |Name|\n> |-|\n> |ZZMOLE|\n",
    "away.md": "## Not for the players\n|Name|\n|-|\n|ZZMOLE|\n",
    "group.toml": "[secret.ZZMOLE]\nhack=1\n",
    "all.toml": "secret=true\n[ZZMOLE]\nhack=1\n",
}


def file_for(name):
    return name if "." in name else "a.json"


@pytest.mark.parametrize("name", HIDDEN_TEXT)
def test_hidden_text_is_listed_and_not_stored(table, name):
    assert unplaced(imported(table, file_for(name), HIDDEN_TEXT[name]))
    assert "ZZMOLE" not in json.dumps(table.json("log"))


@pytest.mark.parametrize("name", HIDDEN_THINGS)
def test_a_hidden_thing_comes_in_as_a_secret(table, name):
    table.play("session start", "add Kira", "kira hack 4 4")
    assert "secret" in imported(table, file_for(name), HIDDEN_THINGS[name])
    state = table.state
    sheets = [sheet.secret for sheet in state.sheets().values() if sheet.name == "ZZMOLE"]
    clocks = [clock.visibility == "secret" for clock in state.clocks.values()]
    assert set(sheets + clocks) == {True}
    assert table.findings == []
    printed = printed_for_players(table)
    assert "KIRA" in printed
    assert "ZZMOLE" not in printed


def test_what_the_players_could_see_is_public(table):
    observed = {"ownership": {"default": 2}}
    actors = [
        actor(extra=NOBODY),
        actor("npc", "Pim", extra=observed),
        actor("🕛 clock", "Alarm", extra=CLOCK | observed),
        actor("faction-status", items=[item("faction", "Guild", visible=True)], extra=NOBODY),
    ]
    assert "secret" not in imported(table, "a.json", actors)
    assert len(table.state.named_sheets()) == 3
