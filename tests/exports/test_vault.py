import json
import re
from pathlib import Path

import pytest
from PIL import Image

from tests.exports.campaigns import MARKUP

VAULT = Path("vault")


@pytest.fixture
def noted(table):
    table.play(
        "add Kira", "npc Hob Tarrow gm_notes=ZZbribed", "npc Vex --secret", "place Lock Nine"
    )
    table.play("session start", "note Hob meets Vex at Lock Nine --force", "thread Who paid Hob?")
    table.play("vault vault")
    return table


def pages():
    return {p.relative_to(VAULT).as_posix(): p.read_text("utf-8") for p in VAULT.rglob("*.md")}


def broken_links():
    names = [Path(path).stem.casefold() for path in pages()]
    assert len(set(names)) == len(names)
    links = re.findall(r"\[\[(.*?)(?:\|.*?)?\]\]", "".join(pages().values()))
    assert links
    return {link for link in links if link.casefold() not in names}


def warnings(table, line="vault vault"):
    return " ".join(table.do(line).warnings)


@pytest.mark.parametrize(("game", "flag"), [("sv", ""), ("squad", "--gm")])
def test_a_demos_vault_has_every_kind_of_page_and_every_link_resolves(demos, game, flag):
    demos[game].play(f"vault vault {flag}")
    kinds = {re.search(r'^type: "(\w+)"', text, re.MULTILINE)[1] for text in pages().values()}
    assert kinds >= {"session", "character", "npc", "faction", "place", "thread"}
    assert broken_links() == set()


def test_a_mention_is_a_link_and_a_secret_one_is_plain_text(noted):
    assert "[[Hob Tarrow|Hob]] meets Vex at [[Lock Nine]]" in pages()["Sessions/Session 1.md"]
    assert "NPCs/Vex.md" not in pages() and "ZZ" not in "".join(pages().values())


def test_any_name_gives_a_file_that_windows_accepts_and_front_matter_that_is_data(table):
    names = ["CON", "nul.txt", "A/B", "A:B", "a b", "..", "Why?", "[[x]]", "é" * 200, "Session 1"]
    table.play(*(f"npc '{name}'" for name in names), f"thread {MARKUP} ![[Kira]]", "session start")
    table.play("note Look!A/B", "vault vault")
    assert len(list((VAULT / "NPCs").iterdir())) == len(names) and broken_links() == set()
    for path, text in pages().items():
        name = Path(path).name
        assert not re.search(r'[<>:"\\|?*]|^\.|[. ]\.md$|(?i:^(con|nul)\.)', name), name
        assert len(name.encode()) < 200 and "![[" not in text.replace("\\![[", "")
        values = (row.partition(": ")[2] for row in text.split("---\n")[1].splitlines())
        assert all(re.fullmatch(r"\d{4}-\d\d-\d\d", one) or json.loads(one) for one in values)
        assert name.count(".") == 1


def test_it_has_portraits_dates_and_aliases_and_a_hidden_portrait_is_taken_away(table):
    Image.new("RGB", (40, 40), "red").save("face.png")
    table.play("add 'Dr. Kira 🚀' alias=Skip", "portrait kira face.png", "vault vault")
    table.play("session start Heist --date 2026-03-07", "vault vault")
    (portrait,) = (VAULT / "Portraits").iterdir()
    page = pages()["Characters/Dr Kira.md"]
    assert f"![[{portrait.name}|240]]" in page and 'aliases: ["Dr. Kira 🚀", "Skip"]' in page
    assert "played: 2026-03-07\n" in pages()["Sessions/Session 1.md"]
    (theirs := portrait.with_name("crewlog-mine.jpg")).write_bytes(b"Not ours")
    table.play("hide kira", "vault vault")
    assert list(portrait.parent.iterdir()) == [theirs]


def test_run_again_it_changes_only_what_has_changed(noted):
    assert "Wrote 0 pages to vault (7 unchanged)" in noted.play("vault vault")
    noted.play("set hob secret=yes", "rename lock Lock Ten", "undo 8", "reveal vex", "vault vault")
    assert sorted(path for path in pages() if not path.startswith(("C", "S", "Test"))) == [
        "NPCs/Vex.md",
        "Places/Lock Ten.md",
    ]
    assert "[[Lock Ten|Lock Nine]]" in pages()["Sessions/Session 1.md"]
    assert broken_links() == set()


def test_what_a_person_wrote_edited_copied_or_moved_is_never_touched(noted):
    hob, mine = VAULT / "NPCs/Hob Tarrow.md", VAULT / "Mine"
    mine.mkdir()
    (mine / "Copy.md").write_bytes(hob.read_bytes())
    hob.write_bytes(hob.read_bytes() + b"My own line")
    (VAULT / "NPCs/oru.md").write_text("My own page")
    kept = {path: pages()[path] for path in ("Mine/Copy.md", "NPCs/Hob Tarrow.md", "NPCs/oru.md")}
    noted.play("npc Oru", "set hob role=Clerk")
    assert "not updated: NPCs/Hob Tarrow.md and NPCs/oru.md" in warnings(noted)
    noted.play("set hob secret=yes", "npc Hob/Tarrow")
    assert "secret or undone: Mine/Copy.md and NPCs/Hob Tarrow.md" in warnings(noted)
    assert kept.items() <= pages().items() and "NPCs/Hob Tarrow (2).md" in pages()


def test_windows_line_ends_are_no_edit(noted):
    page = VAULT / "Places/Lock Nine.md"
    page.write_bytes(page.read_bytes().replace(b"\n", b"\r\n"))
    noted.play("undo 5", "vault vault")
    assert not page.exists()


def test_the_gms_pages_never_go_into_the_players_vault_unasked_and_come_out_again(noted):
    before = pages()
    assert "players' vault" in noted.refuse("vault vault --gm") and pages() == before
    noted.play("vault vault --gm --force")
    assert "ZZbribed" in pages()["NPCs/Hob Tarrow.md"]
    noted.play("vault vault")
    assert pages() == before


def test_a_folder_that_cannot_be_the_vault_is_refused(noted, squad):
    Path("file").write_text("Mine")
    assert "is a file" in noted.refuse("vault file")
    assert "another campaign's" in squad.refuse("vault vault")


def test_a_gms_vault_that_becomes_the_players_is_warned_of_once(table):
    table.play("add Kira", "vault mine --gm")
    table.play("vault mine")
    assert ["is now the players'" in warning for warning in table.outcome.warnings] == [True]
    table.play("vault mine")
    assert table.outcome.warnings == []
