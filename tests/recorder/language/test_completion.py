import os
import shlex
import shutil

import pytest

from recorder.app.commands_table import CATALOG, PARSER
from recorder.language.command import PlayCommand
from recorder.language.completion import complete
from recorder.language.words import from_line
from tests.effort import one_in, quick_run_takes
from tests.recorder.terminal.prompt.screen import CREWLOG, Screen


def offered(table, line):
    before, _, typed = line.rpartition(" ")
    return " ".join(one.text for one in complete(PARSER, from_line(before), typed, table.state))


@pytest.fixture
def crew(table):
    table.play('add "Kira Voss" playbook=pilot items=Rope', "add Oré", 'clock new "Vault door" 8')
    table.play("faction new Tollgate", "clock new Trap 4 --secret", "harm oré 1 Bruised")
    return table


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("ki", "kira"),
        ("vos", "kira"),
        ("ore", "oré"),
        ("session s", "start summary"),
        ("kira sc", "scramble scrap"),
        ("kira scrap sc", ""),
        ("kira hack pu", "push push-effect push-act"),
        ("kira hack --push --pu", "--push-effect --push-act"),
        ("kira hack ass ", "kira oré"),
        ("kira hack --clock=do", "--clock=vault-door"),
        ("kira hack bargain tick:v", "tick:vault-door"),
        ("kira hack trade ", "effect position"),
        ("kira hack -m ", ""),
        ("note ki", ""),
        ("kira hack 6: pu", ""),
        ("kira hack -m Cuts pu", ""),
        ("kira voss hel", "helm"),
        ("kira resi", "resist"),
        ("kira resists pr", "prowess"),
        ("oré heals ", "bruised"),
        ("stress al", "all"),
        ("stress kira o", "oré"),
        ("add Dex mus", "muscle"),
        ("group kira skulk o", "oré="),
        ("tick ", "vault-door trap"),
        ("harm kira ", "lesser moderate severe fatal"),
        ("heal oré ", "bruised"),
        ("downtime kira train p", "prowess playbook"),
        ("load kira ", "light normal heavy"),
        ("faction status ", "tollgate"),
        ("set c", "crew"),
        ("set kira hel", "helm="),
        ("set kira status=a", "status=away"),
        ("set kira items-=", "items-=Rope"),
        ("set crew ship=st", "ship=stardancer"),
        ("add Dex playbook=mu", "playbook=muscle"),
        ("house stress_m", "stress_max="),
        ("why kira stre", "stress"),
        ("reveal ", "trap"),
        ("amend 5 stress o", "oré"),
        ("odds kira hel", "helm"),
        ("also arm", "armor"),
        ("also clock v", "vault-door"),
        ("new X --game s", "sv squad"),
        ("run te", "test.crewlog"),
        ("nonsense ", ""),
        ("kira hack with help from ", "kira oré"),
        ("kira takes 2 st", "stress stash"),
        ("kira vi", "vice"),
        ("kira ha", "hack"),
        ("kira har", "harm"),
        ("downtime kira tr", "train"),
        ("tollgate sta", "status"),
        ("secret kira sc", "scramble scrap"),
        ("kira hack sec", "secret"),
        ("stress kira ", ""),
        ("harm kira 2 Shot in the ar", ""),
        ("insert 5 kira resists pr", "prowess"),
        ("insert 5 sho", ""),
        ("amend 5 desp", "desperate"),
        ("also assist ", "kira oré"),
        ("also : pu", ""),
        ("help clock c", "close"),
    ],
)
def test_a_word_is_completed_by_its_place_in_the_line(crew, line, words):
    assert offered(crew, line) == words


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("ghost st", "stealth"),
        ("ghost lock", "load"),
        ("ghost medic a", "anvil adv"),
        ("ghost contact ma", "marl"),
        ("damage ghost n", "needle-rifle"),
        ("choose ", "1 2 3 4 none"),
        ("choose an", "anvil"),
        ("choose 2=g", "2=ghost"),
        ("contact ghost marl --status l", "lost"),
    ],
)
def test_the_squad_game_completes_its_moves_contacts_weapons_and_picks(squad, line, words):
    squad.play("add Ghost", "add Anvil", "contact ghost Marl", 'weapon ghost "Needle rifle"')
    squad.play("anvil dirty 4 4")
    assert offered(squad, line) == words


def test_the_likeliest_come_first(crew):
    crew.play("npc Hob", "set kira sway=3")
    assert offered(crew, "h").split()[0] == "harm" and offered(crew, "h").endswith(" hob")
    after_a_name = offered(crew, "kira ").split()
    assert after_a_name[0] == "sway" and after_a_name.index("rig") < after_a_name.index("resist")
    assert offered(crew, "kira hack ").startswith("desperate risky controlled")


@quick_run_takes(2)
@pytest.mark.parametrize("game", ["sv", "squad", "blades", "salt-road"])
def test_every_command_completes_its_flags(open_table, game):
    table = open_table(game)
    table.play("add Kira")
    commands = CATALOG.of(table.state.game)
    for name in commands.rows:
        command = commands.load(name)
        for example in command.examples:
            for end in one_in(9, range(len(example)), len(example)):
                offered(table, example[:end])
        if isinstance(command, PlayCommand):
            assert "--secret" in offered(table, f"{name} --sec")


def test_the_shell_gets_commands_where_there_is_no_campaign_and_never_an_error(open_table):
    status, out, errors = open_table().shell("--complete", "fish", "crewlog ne")
    assert (status, errors) == (0, "")
    assert [row.split("\t")[0] for row in out.splitlines()] == ["new", "next"]


def test_the_shell_completes_from_the_campaign_that_the_line_names(crew, squad):
    squad.play("add Ghost")
    line = f"crewlog --campaign {squad.path.name} wound "
    assert crew.shell("--complete", "bash", line, "")[1] == "ghost \n"


def test_an_unknown_shell_is_refused_with_the_known_ones(table):
    assert "bash, zsh or fish" in table.refuse("completion powershell")


@quick_run_takes(1)
@pytest.mark.parametrize(
    ("shell", "options", "setup"),
    [
        ("bash", ["--norc"], 'eval "$(crewlog completion bash)"'),
        ("zsh", ["-f"], 'eval "$(crewlog completion zsh)"'),
        ("fish", ["--no-config"], "crewlog completion fish | source"),
    ],
)
def test_tab_in_a_real_shell_types_a_line_that_runs(crew, tmp_path, shell, options, setup):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    crew.play("clock new $(oops)&co 4")
    program = tmp_path / "bin" / "crewlog"
    program.parent.mkdir()
    program.write_text(f'#!/bin/sh\nexec {shlex.join(CREWLOG)} "$@"\n')
    program.chmod(0o755)
    path = f"{program.parent}{os.pathsep}{os.environ['PATH']}"
    screen = Screen([shell, *options], columns=120, PATH=path, HOME=str(tmp_path))
    try:
        screen.type(f"{setup}; echo $HOME/ready\r").shows(f"{tmp_path.name}/ready")
        screen.type("crewlog set ki\tstatus=aw\t\r").shows("#9")
        screen.type("crewlog tick \\$\t2\r").shows("#10")
    finally:
        screen.close()
    assert (crew.character("Kira Voss").status, crew.ticks("$(oops)&co")) == ("away", 2)
