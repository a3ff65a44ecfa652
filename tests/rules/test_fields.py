import pytest

from rules.core.fields import Number


def test_a_list_is_replaced_added_to_and_taken_from(table):
    table.play('add Kira friends="Marl, Sable"', 'set kira friends+="Ibb, the elder" friends-=sab')
    assert table.character("kira").friends == ["Marl", "Ibb, the elder"]
    table.play("set kira friends=")
    assert table.character("kira").friends == []


def test_capitalised_words_are_more_of_a_name_and_others_are_not(table):
    table.play("add Kira Voss hack=1")
    assert table.character("kira voss").actions["hack"] == 1
    assert "neither a field" in table.refuse("add Dex hakc 1")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("set kira hack=4", "0 to 3"),
        ("set kira hack=-1", "cannot be -1"),
        ("set kira hack=many", "whole number"),
        ("set kira hack+=1", "not a list"),
        ("set kira stress=10 --force", "0 to 9"),
        ("set kira insight=2", "worked out"),
        ("set crew upkeep=2", "worked out"),
        ("set kira hakc=2", "Did you mean: set kira hack=2"),
        ("set kira status=asleep", "present, away or dead"),
        ("set kira items-=rope", "empty"),
        ("set kira name=crew", "taken"),
        ("add KIRA", "taken"),
        ('add ""', "needs a name"),
        ("add hack=1", "name comes first"),
    ],
)
def test_a_bad_field_is_refused_with_its_cause(table, line, cause):
    table.play("add Kira")
    assert cause in table.refuse(line)


@pytest.mark.parametrize("game", ["sv", "squad"])
@pytest.mark.parametrize("who", ["kira", "crew", "house"])
def test_every_number_can_be_set_read_back_and_traced(open_table, game, who):
    table = open_table(game)
    table.play("add Kira")
    sheet = {"kira": table.character("kira"), "crew": table.crew, "house": table.state.house}[who]
    for field in (field for field in sheet.FIELDS if isinstance(field, Number)):
        value = 1 if table.json(f"why {who} {field.name}")[-1:] == [] else 2
        value = 0 if field.name.endswith("_left") else value
        table.play(f"{'house' if who == 'house' else f'set {who}'} {field.name}={value}")
        assert table.play(f"why {who} {field.name}").splitlines()[-1].split(": ")[1][0] == str(
            value
        )
    assert table.findings == []


def test_a_renamed_character_keeps_their_history_and_answers_to_both_names(table):
    table.play("add Kira hack=1", "kira hack push 4 4", "rename kira Zed")
    assert table.shown["characters"]["zed"]["stress"] == 2
    assert table.json("log --who zed")[1]["told"] == ["Zed · Hack · risky, standard"]
    table.play("stress kira 1", "amend 3 zed hack 4")
    assert table.character("zed").stress == 1


def test_a_status_needs_no_field_name(table):
    table.play("add Guard --npc", "set guard dead")
    assert table.character("guard").status == "dead"
