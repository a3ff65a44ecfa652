"""Every command and every intent, against every kind of seat."""

from pathlib import Path

import pytest

from recorder.app.commands_table import CATALOG
from recorder.app.seats.permissions import players_intents, rank_of
from recorder.language.kinds import FILE_NAME, GAME, PATH
from recorder.language.words import from_line
from rules.engines import ENGINES
from tests.effort import quick_run_takes, sized
from tests.invented import CAST, OPENINGS
from tests.table import game_of

ONLY_THE_GMS = """
    new campaign.rename game.load game.add import import.faction import.sector form.remember
    moves.load
    add place thread thread.close faction.new faction.status faction.clock-new faction.clock-assign
    clock.new clock.change clock.give clock.close tick table
    session.start session.end session.summary scene
    ability group fortune stakes paid complication consequence.reduced-effect
    consequence.worse-position consequence.lost-opportunity heal heat wanted
    job.start job.end plan engagement payoff upkeep.pay upkeep.skip entanglement develop incarcerate
    own-move contact contact.change weapon import.cast
"""
OF_EXAMPLES = dict(zip(["ghost", "patch", "anvil", "sol", "bram"], CAST * 2, strict=False))


@pytest.mark.parametrize("engine", ENGINES)
def test_every_intent_is_classed(engine):
    games = [game for game in map(game_of, [*OPENINGS, "deep-mine"]) if game.engine == engine]
    players = {kind for game in games for kind in players_intents(game)}
    others = (kind for kind in ENGINES[engine]().intents() if kind not in players)
    tags = {kind.__struct_config__.tag.partition("/")[0] for kind in others}
    # A line of several steps is judged by each. A pool game's `damage` is the ship's.
    assert tags - {*ONLY_THE_GMS.split(), "together", *["damage"] * (engine == "fitd")} == set()


@pytest.mark.parametrize("game", OPENINGS)
def test_a_command_that_names_a_file_is_the_hosts(game):
    game = game_of(game)
    for name in CATALOG.of(game).rows:
        signature = CATALOG.of(game).load(name).signature
        kinds = [slot.kind for slot in signature.slots.values()]
        if any(
            kind and kind.suggest in (FILE_NAME.suggest, PATH.suggest, GAME.suggest)
            for kind in kinds
        ):
            assert rank_of(game, name) == "host", name


@quick_run_takes(1)
@pytest.mark.parametrize("game", sized(["sv", "squad"], ["sv", "squad", "blades", "salt-road"]))
def test_every_commands_examples_from_every_kind_of_seat(open_table, seat, game):
    table = open_table(game)
    table.play(*OPENINGS[game], "add Zed")
    seats, files, taken = seat(table), set(Path().iterdir()), {"kira": 0, "gm": 0}
    for name in CATALOG.of(table.state.game).rows:
        rank = rank_of(table.state.game, name)
        for example in CATALOG.of(table.state.game).load(name).examples:
            line = " ".join(OF_EXAMPLES.get(word.typed, word.typed) for word in from_line(example))
            is_their_own = name == "note" or (name == "offer" and not line.split()[2:])
            if not is_their_own:
                status = seats.refuse("zed", line)[0]
                assert status in ((403, 422) if rank == "player" else (403,)), line
            if rank == "host":
                assert seats.refuse("gm", line)[0] == seats.refuse("kira", line)[0] == 403, line
            elif name not in ("undo", "rename", "set", "amend"):  # Those could unseat someone.
                for who in taken if rank == "player" else ["gm"]:
                    status = seats.tap(who, line).status
                    assert status in (200, 422, *[403] * (who == "kira")), line
                    taken[who] += status == 200
    assert taken["kira"] > 8 and taken["gm"] > 50
    assert {path for path in set(Path().iterdir()) - files if "backups" not in path.name} == set()


@pytest.mark.parametrize(
    "line",
    [
        *("dex scrap 6", "stress dex +1", "stress all 1", "stress kira 1 dex 1", "xp crew 1"),
        *("cred kira 1 to dex", "cred kira 1 from dex", "cred crew 1", "gambit +1", "heat 1"),
        *("kira hack assist dex", "resist kira prowess --assist dex", "group kira hack kira dex"),
        *(
            "kira hack 6 --force",
            "kira hack 6 --secret",
            "kira hack secret",
            "stress kira 1 (secret)",
        ),
        *("set kira secret=yes", "set kira gm_notes=x", "kira gm_notes Mine", "set kira hack=3"),
        *("set kira name=Boss", "set kira where=Dock", "set kira items=Rope", "set dex look=Silly"),
        *("set crew name=Mine", "vault 2", "reveal vault", "reveal nothing", "undo 2", "undo"),
        *("also push", "amend 2 add Kira", "redo", "show", "log", "seats", "help", "stress --help"),
        *("resist kira prowess avoid", "heal kira x", "downtime kira train insight --from crew"),
        *(
            "portrait kira /etc/hostname",
            "kira portrait me.png",
            "load dex heavy",
            "offer dex kira",
        ),
        *("assist kira 6", "hide 5", "hide vault", "? harm", "damage hull"),
        *("gm kira hack 6", "note Hush --force", "secret flashback kira 0 Hush"),
        *("kira hack 6: Hush, secret", "set kira secret"),
        *("set kira look=Tall GM only", "kira hack 6: Hush --force"),
        *("dex indulges vice 4", "downtime dex train insight", "undo 4-5", "actually 6"),
        *("everyone takes 1 stress", "kira and dex take 1 stress", "kira is absent", "job done"),
        *("protect dex kira", "kira dies", "crewlog export", "exp", "ability kira Ace --dice 3"),
    ],
)
def test_what_a_player_may_not_do(crew, line):
    crew.table.play("harm kira 1 x")
    assert crew.refuse("kira", line)[0] == 403


@pytest.mark.parametrize(
    "line",
    [
        "portrait kira me.png",
        "amend 5 portrait kira me.png",
        "odds portrait kira me.png",
        "kira portrait me.png",
    ],
)
def test_not_even_the_gms_seat_reads_a_file(crew, line):
    absent = crew.refuse("gm", line)
    Path("me.png").write_bytes(b"Not for a seat")
    assert crew.refuse("gm", line) == absent and absent[0] == 403


def test_a_player_keeps_their_own_sheet(crew):
    crew.play("kira", "kira hack push gambit 6", "stress kira -1")
    crew.play("kira", "set kira look=Tall friends+=Marl", "load kira light", "carry kira Rope")
    crew.play("kira", "xp kira playbook 8", "advance kira --ability Ace", "note The lights go out")
    kira = crew.table.character("kira")
    assert (kira.stress, kira.look, kira.load_carried, kira.abilities[0].name) == (
        1,
        "Tall",
        1,
        "Ace",
    )
    crew.play("gm", "tick vault")
    assert [entry["by"] for entry in crew.table.json("log")[-3:]] == ["kira", "kira", None]
    assert crew.table.findings == []


def test_anothers_stress_is_spent_only_after_their_offer_and_only_once(crew):
    crew.play("dex", "offer dex kira")
    assert "Dex stress 0 → 1" in crew.play("kira", "kira hack assist dex")
    assert crew.refuse("kira", "kira hack assist dex")[0] == 403
    crew.play("dex", "offer dex kira", "offer dex")
    assert crew.refuse("kira", "kira hack assist dex")[0] == 403


def test_a_seat_adds_no_help_to_a_roll_that_is_recorded(crew):
    crew.play("dex", "dex scrap 6")
    assert crew.refuse("kira", "kira assists dex 6")[0] == 403


def test_the_gms_stakes_hold_for_one_roll(crew):
    crew.play("gm", "stakes desperate great clock vault --for kira")
    assert crew.refuse("kira", "kira hack controlled")[0] == 403
    assert "risky, standard" in crew.play("dex", "dex scrap 6")
    assert "desperate, great" in crew.play("kira", "kira hack 6 1")
    assert crew.table.ticks("vault") == 3 and "risky" in crew.play("kira", "kira hack 6 1")


def test_armor_from_a_seat_softens_the_open_harm(crew):
    crew.play("gm", "harm kira 2 Shot")
    crew.play("kira", "armor kira")
    kira = crew.table.character("kira")
    assert (kira.harm_levels(), kira.armor_left, crew.table.findings) == ([1], 0, [])


def test_armor_from_a_seat_follows_a_resistance_and_passes_over_a_secret(crew):
    crew.table.play("harm kira 3 Shot", "resist kira prowess 6", "harm kira 2 Poisoned --secret")
    assert "Poisoned" not in crew.play("kira", "kira armor")
    harm = crew.table.character("kira").harm
    assert (harm["1"], harm["2"], crew.table.findings) == (["Shot"], ["Poisoned"], [])


@pytest.mark.parametrize(
    ("who", "line", "offers"),
    [
        ("kira", "kira hakc 6 4", ("kira hack 6 4",)),
        ("kira", "dxe scrap 6", ()),
        ("kira", "tcik vault", ()),
        (
            "kira",
            "note Vex is the traitor secret",
            ('note "Vex is the traitor secret" --secret', 'note "Vex is the traitor secret"'),
        ),
        ("gm", "tcik vault", ("tick vault",)),
        ("gm", "bakcup", ()),
    ],
)
def test_a_seat_is_offered_only_what_it_may_do(crew, who, line, offers):
    reply = crew.tap(who, line)
    assert (reply.status, reply.offers) == (422, offers)


def test_a_player_takes_back_only_their_own_latest_entry_with_no_rolled_dice(crew):
    crew.play("kira", "kira hack push 6 4 2", "undo")
    assert crew.table.character("kira").stress == 0
    assert crew.refuse("kira", "undo")[0] == 403
    crew.play("kira", "kira hack")
    assert crew.refuse("kira", "undo")[0] == 403
    crew.play("kira", "stress kira 1")
    assert crew.refuse("dex", "undo")[0] == crew.refuse("kira", "undo --cascade")[0] == 403
    crew.play("gm", "note Later")
    assert crew.refuse("kira", f"undo {crew.table.entry - 1}")[0] == 403


def test_a_list_is_answered_by_whoever_it_is_for(drop):
    drop.play("ghost", "ghost parkour 8")
    assert drop.refuse("ghost", "choose ghost 3")[0] == 403
    drop.play("ghost", "ghost dirty 8")
    for who, line in [("anvil", "choose 1"), ("ghost", "choose none"), ("ghost", "choose I win")]:
        assert drop.refuse(who, line)[0] == 403
    assert "Ghost picks" in drop.play("ghost", "choose 1")
