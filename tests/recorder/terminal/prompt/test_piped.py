import shutil
import subprocess

from tests.recorder.terminal.prompt.screen import CREWLOG, PATIENCE


def piped(table, lines):
    command = [*CREWLOG, "--campaign", table.path, "play"]
    return subprocess.run(command, input=lines, capture_output=True, timeout=PATIENCE)


def test_a_refused_line_is_reported_and_the_rest_go_on(crew):
    done = piped(
        crew, b"stress dex +1\n\n# aside\nstress nobody 1\nnote \xb3\xb3\r\ncrewlog tick alarm"
    )
    assert (crew.character("Dex").stress, crew.ticks("Alarm"), crew.entry) == (1, 1, 7)
    assert b"Line 4: stress nobody 1" in done.stderr and b"Line 5" in done.stderr
    assert done.returncode == 2
    assert b"\x1b" not in done.stdout + done.stderr


def test_each_line_is_answered_before_the_next_is_read_and_quit_leaves(crew):
    command = [*CREWLOG, "--campaign", crew.path, "play"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(b"tick alarm\n")
        process.stdin.flush()
        assert process.stdout.readline().startswith(b"#6")
        process.communicate(b"quit\ntick alarm\n", PATIENCE)
    assert (process.returncode, crew.ticks("Alarm")) == (0, 1)


def test_with_no_campaign_it_says_how_to_start_one(open_table):
    status, _, errors = open_table().shell("play")
    assert status == 1 and "crewlog new" in errors


def test_a_copy_that_arrived_since_the_last_line_is_merged_before_play_goes_on(crew, open_table):
    copy = open_table(name=shutil.copy(crew.path, "copy"))
    copy.play("tick alarm 4")
    command = [*CREWLOG, "--campaign", crew.path, "play"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, **pipes) as process:
        process.stdin.write(b"tick alarm 2\n")
        process.stdin.flush()
        assert process.stdout.readline().startswith(b"#6")
        shutil.copyfile(copy.path, crew.path)
        _, errors = process.communicate(b"tick alarm\nmerge\ntick alarm -1\n", PATIENCE)
    assert b"lacks 1 entry" in errors
    assert (process.returncode, crew.ticks("Alarm"), crew.findings) == (1, 5, [])


def test_a_comment_at_the_end_of_a_piped_line_is_not_story(crew):
    assert piped(crew, b"note The crate hums  # it is a bomb\n").returncode == 0
    assert "bomb" not in crew.play("log")


def test_retell_asks_for_each_moment_and_a_secret_ones_words_stay_secret(table):
    table.play(
        "add Kira hack=2", "kira hack 6 6", "kira hack desperate 1 1", "kira hack 6 6 --secret"
    )
    done = piped(table, b"retell\nsplices the lock\n\nisn't seen\nnote Done\n")
    notes = [(one.note, one.secret) for one in table.campaign.history().timeline[2:]]
    assert notes == [("splices the lock", False), ("", False), ("isn't seen", True), ("", False)]
    assert done.returncode == 0 and b"#4 Kira rolls Hack (desperate" in done.stdout
