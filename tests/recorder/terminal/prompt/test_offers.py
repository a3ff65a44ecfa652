import pytest


def labels(prompt):
    return [option.label for option in prompt.offer.options] if prompt.offer else []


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
def test_a_roll_offers_what_its_position_and_outcome_allow(crew, prompted, roll, offered):
    prompt = prompted(crew, f"kira hack {roll}")
    assert ", ".join(labels(prompt)) == offered
    for option in prompt.offer.options if prompt.offer else ():
        prompt.do(option.line + "Burned" * option.line.startswith("harm"))
        prompt.do("undo")
        assert ", ".join(labels(prompt)) == offered


def test_every_answer_to_harm_is_a_line_that_the_rules_accept(crew, prompted):
    prompt = prompted(crew, "set kira special_armor=1", "kira hack 2", "harm kira 3 Shot")
    assert labels(prompt)[3:] == ["protect", "armor", "special armor"]
    for option in prompt.offer.options:
        prompt.do(option.line + "dex" * bool(option.rest) + option.rest)
        assert not crew.character("Kira Voss").harm["3"]
        prompt.do("undo")


def test_the_protector_is_offered_the_resistance(crew, prompted):
    prompt = prompted(crew, "kira hack 2", "harm kira 2 Shot", "protect dex kira")
    assert prompt.offer.options[0].line == "resist dex insight "


def test_a_complication_is_offered_to_the_roller(crew, prompted):
    prompt = prompted(crew, "dex scrap 2", "harm kira 1 Cut", "complication minor")
    assert prompt.offer.options[0].line == "resist dex insight "


def test_an_offer_goes_when_another_line_is_recorded_but_not_for_a_look(crew, prompted):
    prompt = prompted(crew, "kira hack 2", "show", "? hack", 'also -m "Sparks"')
    assert "harm" in labels(prompt)
    prompt.do("scene Later")
    assert prompt.offer is None


def test_a_late_die_that_saves_the_roll_takes_the_offer_away(crew, prompted):
    assert prompted(crew, "kira hack 2", "also assist dex 6").offer is None


def test_a_trauma_is_offered_after_the_resistance_that_caused_it(crew, prompted):
    prompt = prompted(
        crew, "set dex stress=8 traumas=cold", "harm dex 1 Cut", "resist dex prowess 1"
    )
    assert labels(prompt)[0] == "haunted"
    prompt.do(prompt.offer.options[0].line)
    assert prompt.offer is None


def test_a_pick_that_needs_someone_waits_for_the_name(convicts, prompted):
    prompt = prompted(convicts, "anvil dirty 3 3")
    assert [o.line for o in prompt.offer.options[:2]] == ["choose anvil 1 ", "choose anvil 2="]


def test_the_mc_may_pick_nothing_where_the_move_says_so(convicts, prompted):
    prompt = prompted(convicts, "anvil load 3 3")
    assert prompt.offer.title == "For Anvil, the MC may pick 1"
    prompt.do(prompt.offer.options[-1].line)
    assert not convicts.state.choosing


def test_the_end_of_a_session_asks_each_in_turn_for_their_xp(crew, prompted):
    prompt = prompted(crew, "session start", "session end")
    assert "past, beliefs or aims" in prompt.offer.questions[1] and "Kira" in prompt.offer.title
    assert (prompt.offer.first_key, prompt.offer.options[2].line) == (0, "xp kira 2")
    prompt.do("xp kira 2 0 1")
    assert (crew.character("Kira Voss").xp["playbook"], "Dex" in prompt.offer.title) == (3, True)
    while "crew" not in prompt.offer.title:
        prompt.decline_offer()
    prompt.do(prompt.offer.options[0].line)
    assert prompt.offer is None


def test_the_xp_round_is_asked_once_and_then_waits_in_next(crew, prompted):
    prompt = prompted(crew, "session start", "session end", "session summary It went well")
    assert prompt.offer is None and prompted(crew).offer is None
    assert "xp kira" in crew.play("next")
    prompt.do("xp dex 1")
    assert "crew" in prompt.offer.title


def test_so_is_that_of_a_2d6_game(open_table, prompted):
    table = open_table("salt-road")
    table.play("add Kira", "add Dex", "session start")
    prompt = prompted(table, "session end")
    prompt.do(prompt.offer.options[1].line)
    assert "Dex" in prompt.offer.title
    prompt.do("note Later")
    assert prompt.offer is None


def test_armor_is_offered_as_its_wearers_own_line(crew, prompted):
    prompt = prompted(crew, "harm kira 2 Shot")
    assert prompt.offer.options[-1].line == "kira armor"
