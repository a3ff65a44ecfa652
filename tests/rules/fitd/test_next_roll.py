"""Stakes and offers that wait for a roll, and answering a consequence by its number."""

import pytest

from rules.errors import Refusal


def test_the_stakes_are_for_one_roll(heist):
    heist.play("stakes desperate limited clock vault")
    assert "desperate, limited" in heist.play("kira hack 6")
    assert "risky, standard" in heist.play("kira hack 6") and heist.ticks("vault") == 1


def test_stakes_for_one_character_wait_through_anothers_roll(heist):
    heist.play("stakes dex controlled")
    assert "risky" in heist.play("kira hack 6") and "controlled" in heist.play("dex scrap 6")


def test_a_typed_position_wins_and_the_rest_stands(heist):
    assert "controlled, great" in heist.play("stakes desperate great", "kira hack controlled 6")


@pytest.mark.parametrize("since", ["stakes", "undo", "job end"])
def test_stakes_can_lapse(heist, since):
    assert "risky" in heist.play("stakes desperate", since, "kira hack 6").splitlines()[0]


def test_a_roll_is_not_aimed_at_a_clock_that_has_closed_since(heist):
    answer = heist.play("stakes clock vault", "clock close vault", "kira hack 6")
    assert "SUCCESS" in answer and "Vault" not in answer


def test_an_offer_costs_nothing_until_it_is_taken_up(heist):
    heist.play("offer dex kira")
    assert "`also assist dex`" in heist.play("kira hack 6") and heist.character("dex").stress == 0
    heist.play("offer dex kira", "kira hack assist dex 6")
    assert (heist.character("dex").stress, heist.state.offers) == (1, {})


@pytest.mark.parametrize("line", ["offer dex", "offer dex dex"])
def test_an_offer_needs_an_ally(heist, line):
    with pytest.raises(Refusal):
        heist.play(line)


def test_armor_and_protection_go_to_the_harm_that_they_name(heist):
    heist.play("harm kira 2 Shot")
    first = heist.entry
    heist.play("harm kira 3 Burned", f"protect dex kira --on {first}", f"armor dex --on {first}")
    levels = [heist.character(who).harm_levels() for who in ("kira", "dex")]
    assert (levels, heist.findings) == ([[3], [1]], [])
