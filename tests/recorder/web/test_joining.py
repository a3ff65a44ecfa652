"""The one link for joining, and session zero on phones."""

import pytest
from playwright.sync_api import expect

from tests.recorder.web.touching import PHONE, faults_of, live, submit, tap, unfold
from tests.session_zero import lamplighters


@pytest.fixture
def served(heist, serve):
    heist.play("add Mole --secret", "npc Vex", "seats open")
    return serve(heist, seats=True)


def link_of(served):
    return f"http://127.0.0.1:{served.port}{served.table.json('seats')['join']}"


def claim(served, phone, link="", **wanted):
    return served.client.post(f"{link or link_of(served)}claim", json={"id": phone * 16, **wanted})


def id_of(table, name):
    return next(key for key, sheet in table.state.characters.items() if sheet.name == name)


def test_a_character_is_claimed_once_and_a_retry_gets_the_same_seat(heist, served):
    kira = id_of(heist, "Kira")
    first = claim(served, "a", who=kira, player="Ann").json()
    assert (
        first == {"seat": f"../..{served.path_of('kira')}"} == claim(served, "a", who=kira).json()
    )
    assert (claim(served, "b", who=kira).status_code, heist.character("Kira").player) == (
        422,
        "Ann",
    )
    assert "Kira" not in served.get(link_of(served)).text


def test_a_retry_makes_no_second_character(heist, served):
    first, entry = claim(served, "a", name="Sol <b>Marr").json(), heist.entry
    assert (claim(served, "a", name="Sol <b>Marr").json(), heist.entry) == (first, entry)
    assert heist.character("Sol <b>Marr")


def test_nothing_tells_of_a_secret_character_or_seats_anyone_but_a_player(heist, served):
    page, entry = served.get(link_of(served)).text, heist.entry
    assert "Dex" in page and "Mole" not in page and "Vex" not in page
    others = [id_of(heist, "Mole"), id_of(heist, "Vex"), "gm", "crew", "join", "nobody"]
    assert len({claim(served, "a", who=who).text for who in others}) == 1
    assert claim(served, "a", name="Mole").text == claim(served, "a", name="Dex").text
    assert heist.entry == entry


def test_the_link_leads_to_nothing_else(served):
    for route in ("state", "events", "lines", "recap/1", "sheet", "pane/more"):
        assert served.get(link_of(served) + route).status_code == 404


def test_a_closed_link_stays_closed_and_its_seats_stay_open(heist, served):
    link = link_of(served)
    claim(served, "a", who=id_of(heist, "Kira"))
    heist.play("seats close")
    assert "join" not in heist.json("seats")
    heist.play("seats open")
    assert served.get(link).status_code == claim(served, "b", link, name="Sol").status_code == 404
    assert served.post("kira", "stress 1").status_code == 200


@pytest.mark.parametrize("body", [b"", b"[]", b'{"id": "short", "name": "Sol"}', b"\xff"])
def test_a_malformed_claim_is_refused(heist, served, body):
    entry = heist.entry
    assert served.client.post(f"{link_of(served)}claim", content=body).status_code == 400
    assert heist.entry == entry


def take_the_first_offers(page, panel):
    """Taps whatever comes first, until the panel asks for nothing but typing."""
    steps = page.locator("details", has=page.locator("summary", has_text=panel))
    offers = steps.get_by_role("group").get_by_role("button").filter(has_not_text="Write it")
    while offers.count():
        before, is_a_list = steps.inner_text(), offers.first.inner_text().startswith("Choose")
        offers.first.click()
        if is_a_list:
            assert faults_of(page) == []
            page.locator("#form label", has=page.get_by_role("radio")).first.click()
            submit(page)
        page.wait_for_function(
            """([panel, before]) => ![...document.querySelectorAll("details")].some(
                (one) => one.innerText === before)""",
            arg=[panel, before],
        )


def make_on_phones(table, served, browser, names):
    table.play("seats open")
    for name in names:
        page = browser.new_page(viewport=dict(zip(("width", "height"), PHONE, strict=True)))
        page.goto(link_of(served))
        assert faults_of(page) == []
        page.get_by_label("Your character’s name").fill(name)
        tap(page, "Start")
        assert faults_of(live(page)) == []
        take_the_first_offers(page, "Make your character")
        expect(page.get_by_role("link", name="Download your sheet").first).to_be_visible()
        if name == names[-1]:
            unfold(page, "Make the")
            take_the_first_offers(page, "Make the")
            tap(page.locator("details", has_text="Make the"), "Write it")
            page.locator("#form").get_by_role("textbox").fill("The Moths")
            submit(page)
        page.close()


def test_characters_and_a_crew_are_made_on_phones_with_nothing_typed_but_names(
    open_table, serve, browser
):
    table = lamplighters(open_table)
    make_on_phones(table, serve(table, seats=True), browser, ["Vey", "Orla"])
    assert [table.json(f"guide {who}") for who in ("vey", "orla", "crew")] == [[], [], []]
    assert (table.crew.name, table.state.session) == ("The Moths", 0)


def test_a_new_character_is_its_players_entry_so_the_gms_bare_undo_asks_first(heist, served):
    heist.play("note The docks are flooded")
    claim(served, "a", name="Zoë Marsh")
    assert "Zoë Marsh" in heist.refuse("undo")
    assert claim(served, "b", name="zoe marsh").status_code == 422
