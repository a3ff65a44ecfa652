def test_gathering_takes_the_extra_dice_and_earns_nothing(heist):
    gambits = heist.crew.gambits
    assert "EXCEPTIONAL" in heist.play("gather kira hack push 6 6 2")
    assert (heist.character("kira").stress, heist.crew.gambits) == (2, gambits)


def test_gathering_leaves_a_consequence_open(heist):
    heist.play("harm dex 2 Shot", "kira gathers hack 3")
    assert len(heist.state.open_consequences()) == 1


def test_nothing_in_a_job_answers_a_roll_from_before_it(heist):
    heist.play("job end", "kira gathers hack 3", "job start Again", "stress kira 1")
    assert heist.json("log")[-1]["answers"] is None
