import re
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from exports.edition import Edition
from exports.recaps import recap, recaps
from exports.templating.markdown import escaped
from tests.exports.campaigns import LONG_NAME, MARKUP, SCRIPTS, prose
from tests.exports.paper import Printed, written
from tests.table import PLAYS, copy_the_games


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.text, self.tags = "", set()
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def told(table, session=1):
    history = table.campaign.history()
    return recap(Edition.for_players(history.rules, history.record, 0), session)


def moments(table):
    return [moment for scene in told(table).scenes for moment in scene.moments]


@pytest.fixture
def crew(table):
    table.play("add Kira hack=2 helm=1", "add Dex scrap=1", "session start Heist --date 2026-03-07")
    return table


def test_a_roll_with_no_note_reads_as_a_sentence(crew):
    crew.play("kira hack push 6 4 2")
    (roll,) = moments(crew)
    assert roll.prose == "Kira's hacking pays off."
    assert (roll.dice.faces, roll.dice.kept) == ((6, 4, 2), (0,))
    assert roll.facts[:2] == ["risky Hack, standard effect", "pushed"]


def test_consequences_and_their_resistance_stand_under_the_roll(crew):
    crew.play("dex scrap 2", "harm dex 3 Shot --armor", "complication serious")
    crew.play("resist dex prowess 5", "resist dex prowess 4")
    (roll,) = moments(crew)
    assert [follower.text for follower in roll.follows] == [
        "faces moderate harm (Shot) despite armor.",
        "There is a serious complication.",
        "gets away with lesser harm.",
        "limits the damage.",
    ]
    assert roll.follows[-1].facts[:2] == ["Prowess resistance", "now standard complication"]


def test_a_flashback_and_its_roll_are_in_the_past(crew):
    crew.play(
        "flashback kira 1 Bribed the guard", "kira helm 5", "kira helm 5", "dex scrap 4 --past"
    )
    assert [moment.past for moment in moments(crew)] == [True, True, False, True]


def test_bookkeeping_is_folded_away_unless_it_has_a_story(crew):
    crew.play("set kira alias=Skip", "cred kira 2", "cred dex 1 -m Pickpockets")
    (scene,) = told(crew).scenes[-1:]
    assert [moment.note for moment in scene.moments] == ["Pickpockets"]
    assert len(scene.bookkeeping) == 2


def test_downtime_is_told_character_by_character_after_the_payoff(crew):
    crew.play("job start Lift", "job end", "payoff 4", "heat 2", "entanglement 1")
    crew.play(
        "downtime kira train insight", "downtime dex train prowess", "downtime kira train resolve"
    )
    after, downtime = told(crew).scenes[-2:]
    assert [m.who for m in after.moments] == ["The payoff", "Heat", "The entanglement"]
    assert (downtime.title, [m.who for m in downtime.moments]) == (
        "Downtime",
        ["Kira", "Kira", "Dex"],
    )


def test_highlights_are_chosen_by_rule(crew):
    crew.play(
        "clock new Vault 2", "kira hack 6 6 clock vault", "dex scrap desperate 2", "kira helm 4"
    )
    crew.play("stress dex 9", "trauma dex cold", "heat 8")
    labels = ["Critical", "Clock filled", "Desperate gamble, lost", "Trauma", "Wanted"]
    assert [highlight.label for highlight in told(crew).highlights] == labels


def test_many_criticals_do_not_crowd_out_a_filled_clock(crew):
    crew.play(*(f"kira hack 6 6 -m Feat{n}" for n in range(9)), "clock new Vault 1", "tick vault")
    labels = [highlight.label for highlight in told(crew).highlights]
    assert len(labels) == 6 and labels[-1] == "Clock filled"


def test_what_a_resistance_takes_back_is_no_highlight(crew):
    crew.play("clock new Alarm 3", "complication serious --clock alarm", "resist kira insight 5")
    assert told(crew).highlights == []


def test_each_character_is_shown_before_and_after_with_their_stress_between(crew):
    crew.play("stress kira 2", "session start", "stress kira 3", "stress kira -1", "cred kira 1")
    kira = told(crew, 2).cast[0]
    assert (kira.start, kira.strain) == ("stress 2", [2, 2, 5, 4, 4])
    assert [tuple(change.values()) for change in kira.changes] == [
        ("Stress", "2", "4"),
        ("Cred", "0", "1"),
    ]


def test_next_time_lists_the_loose_ends(crew):
    crew.play("kira helm bargain Favour 5 5", "harm dex 2 Cut", "xp dex playbook 8")
    crew.play("clock new Near 6", "tick near 4", "clock new Far 6", "tick far 3")
    assert [end.kind for end in told(crew).next_time] == ["Bargain", "Harm", "Advance", "Clock"]


def test_lines_between_sessions_open_the_next_recap_but_a_summary_looks_back(crew):
    crew.play("session end", "cred kira 2", "note Later", "session summary Done", "session start")
    first, second = told(crew), told(crew, 2)
    assert (first.summary, first.date, second.summary) == ("Done", "7 March 2026", "")
    assert second.since == ["Kira cred 0\u00a0→\u00a02"]
    assert (second.scenes[0].title, second.scenes[0].moments[0].text) == (
        "Before the session",
        "Later",
    )


def test_the_recap_tells_the_corrected_story_and_only_the_gm_sees_the_corrections(crew):
    crew.play("note Wrong", "undo", "note Typo", "amend 7 note Right", "insert 7 note Forgotten")
    crew.play("rename kira Kara", "session start")
    public, gms = (written(crew, "recap", 1, *flag, ending=".md") for flag in ((), ("--gm",)))
    assert re.findall("Wrong|Typo|Right|Forgotten|Kira", public) == ["Right", "Forgotten"]
    appendix = gms.partition("Appendix")[2]
    assert re.findall("Struck|Changed|Inserted|Wrong", appendix) == [
        "Struck",
        "Wrong",
        "Changed",
        "Inserted",
    ]
    assert "Appendix" not in written(crew, "recap", 2, "--gm", ending=".md")


def test_a_turned_roll_is_told_as_it_ended(squad):
    squad.play("add Ghost", "add Anvil", "ghost parkour 4 4", "choose 1")
    squad.play("anvil help 6 5 --target ghost", "choose 1")
    turned, helped = moments(squad)
    assert turned.dice.verdict == "8 · success"
    assert "set aside when the roll was turned" in turned.follows[0].facts
    assert helped.follows[0].text == "Anvil makes the difference for Ghost."
    assert "hurt" in turned.follows[0].text and "hurt" not in turned.prose


@pytest.mark.parametrize("play", sorted(path.name for path in PLAYS.glob("*.play")))
def test_every_note_of_a_play_is_in_its_recaps(open_table, play):
    table = open_table()
    copy_the_games()
    table.run((PLAYS / play).read_text("utf-8"))
    history = table.campaign.history()
    sessions = list(recaps(Edition.for_gm(history.rules, history.record, 0)))
    assert len(sessions) == history.state.session
    for number in range(1, len(sessions) + 1):
        text = Page(written(table, "recap", number, "--gm", ending=".html")).text
        notes = [
            b.note
            for b, its in zip(history.timeline, history.sessions, strict=True)
            if its == number
        ]
        assert [note for note in notes if note not in text] == []


def test_a_note_on_any_line_is_told(crew):
    crew.play("session summary Short -m First", "job start Lift -m Second", "session end -m Third")
    assert re.findall("First|Second|Third", written(crew, "recap", ending=".md")) == [
        "First",
        "Second",
        "Third",
    ]


@pytest.mark.parametrize(("game", "paper"), [("sv", "letter"), ("squad", "a4")])
def test_the_pdf_has_a_title_bookmarks_and_described_dice(demos, game, paper):
    pdf, story = Printed(demos[game], "recap", 1, "--paper", paper), told(demos[game])
    assert story.title in pdf.pdf.metadata.title
    assert {scene.title for scene in story.scenes if scene.number} < set(pdf.bookmarks)
    assert any(alternative.startswith("Dice: ") for alternative in pdf.alternatives)
    assert (pdf.faults(), pdf.errors, pdf.lacks(story.summary)) == ([], "", [])


def test_a_crowded_recap_is_printed_whole(crowded):
    pdf = Printed(crowded["sv"], "recap")
    assert (
        pdf.lacks(LONG_NAME, MARKUP, "🚀", *SCRIPTS.split()[:-2], *prose(5000, "tale").split())
        == []
    )
    assert (pdf.faults(), pdf.errors) == ([], "")
    assert not any("/Annots" in page for page in pdf.pdf.pages)


def test_an_empty_session_has_a_recap(table):
    table.play("session start")
    pdf = Printed(table, "recap")
    assert (pdf.pages, pdf.lacks("Session 1", "Nothing more was logged")) == (1, [])
    assert "Nothing more was logged" in written(table, "recap", ending=".md")


def test_a_script_with_no_font_gets_a_warning_that_names_the_font(table):
    table.play("scene \U0001b170\U0001b171")
    assert re.search(
        r"U\+1B170\) or 1 more .* Install Noto Sans Nushu", Printed(table, "recap").errors
    )


def test_the_html_is_one_file_in_which_text_stays_text(crowded):
    html = written(crowded["sv"], "recap", ending=".html")
    page = Page(html)
    assert MARKUP in page.text
    assert not page.tags & {"img", "script", "link", "a"}
    assert set(re.findall(r'url\("(\w+):', html)) == {"data"}


def test_control_and_direction_characters_are_left_out(table):
    table.play("session start", "note 'a\x1b[31mb\u202ec'")
    assert "a[31mbc" in Page(written(table, "recap", ending=".html")).text


@pytest.mark.parametrize(
    "text",
    [
        MARKUP,
        "# a",
        "- a",
        "1. a",
        "> a",
        "[a](b) ![c](d)",
        "`a` ~~b~~ a|b",
        "&amp; \\",
        "+ a",
        "===",
    ],
)
def test_markdown_shows_text_as_typed(text):
    page = Page(MarkdownIt().enable("strikethrough").render(escaped(text)))
    assert (page.text.strip(), page.tags) == (text, {"p"})


def test_markdown_does_not_set_off_discord_or_obsidian():
    assert escaped("@everyone ||a|| #tag [[b]] %%c%% ==d== :e: $f$") == (
        r"\@everyone \|\|a\|\| \#tag \[\[b\]\] \%\%c\%\% \=\=d\=\= \:e: \$f\$"
    )


def test_the_markdown_recap_has_only_what_discord_shows(crowded):
    page = Page(MarkdownIt().enable("table").render(written(crowded["sv"], "recap", ending=".md")))
    assert MARKUP in page.text
    assert page.tags <= {"h1", "h2", "h3", "p", "ul", "li", "strong", "em", "code", "blockquote"}


def test_next_time_comes_first_and_a_flat_chart_is_left_out(table):
    table.play("add Kira", "add Dex", "session start", "stress kira 2", "clock new Vault 4")
    recap = Printed(table, "recap")
    assert recap.bookmarks[-2:] == ["Next time", "Before and after"]
    assert [text.partition(",")[0] for text in recap.alternatives if "stress" in text] == ["Kira"]
    markdown = written(table, "recap", ending=".md")
    assert markdown.index("## Next time") < markdown.index("## Before and after")
    assert "**Kira** `" in markdown and "**Dex** `" not in markdown


@pytest.mark.parametrize("cast", [["add Kira"], []])
def test_the_last_page_is_never_a_line_or_two(table, cast):
    table.play(*cast, "session start", *(f"note Line {n}" for n in range(16)))
    fullness = []
    for _ in range(5):
        table.play("note Another", "note And another")
        recap = Printed(table, "recap")
        fullness.append((recap.pages, recap.fullness(-1)))
    assert {pages for pages, _ in fullness} == {1, 2}
    assert min(share for _, share in fullness) > 0.2
