import pytest


def labels(seat):
    return [option.label for option in seat.offer.options] if seat.offer else []


@pytest.mark.parametrize(
    ("roll", "offered"),
    [
        (
            "controlled 5",
            "lesser harm, minor complication, risky position, reduced effect, withdraw",
        ),
        ("controlled 2", "risky position, withdraw"),
        ("risky 5", "harm, complication, desperate position, reduced effect"),
        ("risky 2", "harm, complication, desperate position, lost opportunity"),
        ("desperate 5", "severe harm, serious complication"),
        ("desperate 2", "severe harm, serious complication, lost opportunity"),
        ("desperate 6", ""),
        ("controlled 5 withdraw", ""),
    ],
)
def test_a_roll_offers_what_its_position_and_outcome_allow(crew, seated, roll, offered):
    seat = seated(crew, f"kira hack {roll}")
    assert ", ".join(labels(seat)) == offered
    for option in seat.offer.options if seat.offer else ():
        seat.do(option.line + "Burned" * option.line.startswith("harm"))
        seat.do("undo")
        assert ", ".join(labels(seat)) == offered


def test_every_answer_to_harm_is_a_line_that_the_rules_accept(crew, seated):
    seat = seated(crew, "set kira special_armor=1", "kira hack 2", "harm kira 3 Shot")
    assert labels(seat)[3:] == ["protect", "armor", "special armor"]
    for option in seat.offer.options:
        seat.do(option.line + "dex" * bool(option.rest) + option.rest)
        assert not crew.character("Kira Voss").harm["3"]
        seat.do("undo")


def test_the_protector_is_offered_the_resistance(crew, seated):
    seat = seated(crew, "kira hack 2", "harm kira 2 Shot", "protect dex kira")
    assert seat.offer.options[0].line == "resist dex insight "


def test_a_complication_is_offered_to_the_roller(crew, seated):
    seat = seated(crew, "dex scrap 2", "harm kira 1 Cut", "complication minor")
    assert seat.offer.options[0].line == "resist dex insight "


def test_an_offer_goes_when_another_line_is_recorded_but_not_for_a_look(crew, seated):
    seat = seated(crew, "kira hack 2", "show", "? hack", 'also -m "Sparks"')
    assert "harm" in labels(seat)
    seat.do("scene Later")
    assert seat.offer is None


def test_a_late_die_that_saves_the_roll_takes_the_offer_away(crew, seated):
    assert seated(crew, "kira hack 2", "also assist dex 6").offer is None


def test_a_trauma_is_offered_after_the_resistance_that_caused_it(crew, seated):
    seat = seated(crew, "set dex stress=8 traumas=cold", "harm dex 1 Cut", "resist dex prowess 1")
    assert labels(seat)[0] == "haunted"
    seat.do(seat.offer.options[0].line)
    assert seat.offer is None


def test_a_pick_that_needs_someone_waits_for_the_name(convicts, seated):
    seat = seated(convicts, "anvil dirty 3 3")
    assert [o.line for o in seat.offer.options[:2]] == ["choose anvil 1 ", "choose anvil 2="]


def test_the_mc_may_pick_nothing_where_the_move_says_so(convicts, seated):
    seat = seated(convicts, "anvil load 3 3")
    assert seat.offer.title == "For Anvil, the MC may pick 1"
    seat.do(seat.offer.options[-1].line)
    assert not convicts.state.choosing
