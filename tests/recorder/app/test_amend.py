"""`amend` changes what its words name, unless they are a whole line."""

import os
import random
from contextlib import suppress

import pytest

from rules.errors import Problem
from tests.effort import quick_run_takes, sized
from tests.invented import OPENINGS, some_lines

ROLL = "kira hack limited 6 3: Opens it"
SEED = int(os.environ.get("CREWLOG_FUZZ_SEED", "0"))
ROUNDS = sized(8, 25)


def entry_of(table, line):
    entry = table.do(line).entry
    return entry.events, entry.note, entry.secret


@pytest.mark.parametrize(
    ("old", "words", "new"),
    [
        (ROLL, "tam", "tam hack limited 6 3: Opens it"),
        (ROLL, "tam not kira", "tam hack limited 6 3: Opens it"),
        (ROLL, "it was tam", "tam hack limited 6 3: Opens it"),
        (ROLL, "dex scrap", "dex scrap limited 6 3: Opens it"),
        (ROLL, "4 2", "kira hack limited 4 2: Opens it"),
        (ROLL, "tam rolled 4 2", "tam hack limited 4 2: Opens it"),
        (ROLL, "controlled", "kira hack controlled limited 6 3: Opens it"),
        (ROLL, "should be great", "kira hack great 6 3: Opens it"),
        (ROLL, "not limited", "kira hack 6 3: Opens it"),
        (ROLL, "clock vault", "kira hack limited 6 3 clock vault: Opens it"),
        (ROLL, "assist dex 5", "kira hack limited assist dex 6 3 5: Opens it"),
        (ROLL, "gambit 5", "kira hack limited gambit 6 3 5: Opens it"),
        (ROLL, ": Breaks it", "kira hack limited 6 3: Breaks it"),
        (ROLL, '-m ""', "kira hack limited 6 3"),
        (ROLL, "secret", f"{ROLL} --secret"),
        (f"{ROLL} --secret", "tam", "tam hack limited 6 3: Opens it --secret"),
        (ROLL, "dex scrap 4 4", "dex scrap 4 4"),
        (ROLL, "tick vault 2", "tick vault 2"),
        (ROLL, "dex takes 2 stress", "stress dex 2"),
        ("kira hack push 6 3 1", "no push 6 3", "kira hack 6 3"),
        ("kira hack assist dex 6", "without assist", "kira hack 6"),
        ("harm kira 1 Cut: By glass", "dex", "harm dex 1 Cut: By glass"),
        ("harm kira 1 Cut", "should be dex", "harm dex 1 Cut"),
        ("harm kira 1 Cut", "sorry, it was Dex", "harm dex 1 Cut"),
        ("harm kira 1 Cut", "actually dex", "harm dex 1 Cut"),
        ("harm kira 1 Cut", "dex instead", "harm dex 1 Cut"),
        ("harm kira 1 Cut", "should be dex not kira", "harm dex 1 Cut"),
        ("harm kira 1 Cut", "should be level 2", "harm kira 2 Cut"),
        ("harm kira 1 Cut", 'should be "Burn"', "harm kira 1 Burn"),
        ("harm kira 1 Cut", "Shot by Dex", 'harm kira 1 "Shot by Dex"'),
        ("clock new Plot 4", "make it 6", "clock new Plot 6"),
        ("note Old", "It was a dark night", "note It was a dark night"),
        ("harm kira 1 Cut", "level 2", "harm kira 2 Cut"),
        ("harm kira 1 Cut", "Broken ribs", "harm kira 1 Broken ribs"),
        ("harm kira 2 Cut", "armor", "harm kira 2 Cut --armor"),
        ("stress kira 2", "3", "stress kira 3"),
        ("stress kira dex 2", "3", "stress kira dex 3"),
        ("stress kira dex 2", "dex 3", "stress kira 2 dex 3"),
        ("stress kira dex 2", "tam not dex", "stress kira tam 2"),
        ("stress kira dex 2", "not dex", "stress kira 2"),
        ("cred 3", "+5", "cred 5"),
        ("set kira hack=1 helm=1", "hack=3", "set kira hack=3 helm=1"),
        ("set kira hack=1 helm=1", "dex", "set dex hack=1 helm=1"),
        ("clock new Plot 4 --secret", "6", "clock new Plot 6 --secret"),
        ("note Old", "They left the hatch open", "note They left the hatch open"),
        ("note Old", "kira hack 4 2", "kira hack 4 2"),
    ],
)
def test_it_gives_what_the_new_line_would_have(evening, old, words, new):
    evening.play("add Tam hack=2", old)
    assert entry_of(evening, f"amend 8 {words}") == entry_of(evening, f"amend 8 {in_full(new)}")


def in_full(line):
    """With its own command, it keeps nothing of the old line."""
    return f"roll {line}" if line.split()[0] in ("kira", "dex", "tam") else line


@pytest.mark.parametrize(
    ("old", "words", "word", "offers"),
    [
        (ROLL, "kria", "kria", []),
        (ROLL, "no gambit", "gambit", []),
        (ROLL, "stress kria 2", "kria", ["amend 7 stress kira 2"]),
        (ROLL, "undo", "undo", ["undo 7"]),
        (ROLL, "limited", "", []),
        (f"{ROLL} --secret", "not secret", "", ["reveal 7"]),
        ("kira hack assist dex 6", "no assist kira", "kira", []),
        ("stress kira 2", "not kira", "not", []),
        ("stress kira -1", "2", "2", ["amend 7 stress kira -2", "amend 7 stress kira +2"]),
        ("harm dex 1 Cut", "kria", "kria", ["amend 7 kira"]),
        ("harm dex 1 Cut", "wrong person, kira", "wrong", []),
        (
            "harm dex 1 Cut",
            "that's kira",
            "kira",
            ['amend 7 harm kira 1 "Cut"', 'amend 7 harm dex 1 "that\'s kira"'],
        ),
        (
            "harm dex 1 Cut",
            "should be burns",
            "should",
            ['amend 7 harm dex 1 "burns"', 'amend 7 harm dex 1 "should be burns"'],
        ),
        ("note Old", "harm kria 2 Cut", "kria", ["amend 7 harm kira 2 Cut"]),
    ],
)
def test_a_refusal_points_at_its_word_in_the_whole_line(evening, old, words, word, offers):
    evening.play(old)
    with pytest.raises(Problem) as refused:
        evening.play(line := f"amend 7 {words}")
    problem = refused.value
    assert (line[slice(*problem.word)], list(problem.offers), evening.entry) == (word, offers, 7)


def test_words_that_could_be_a_patch_or_a_line_are_refused_with_both(evening):
    evening.play(ROLL)
    assert "amend 7 roll kira hack" in (refusal := evening.refuse("amend 7 vault 2"))
    assert "amend 7 tick" in refusal


def test_a_small_word_does_not_become_a_name(evening):
    evening.play("npc Hob")
    assert '"it" may be no part of the line' in evening.refuse("amend 7 it was a clerk")


def test_dice_that_crewlog_rolled_stay_with_the_new_roller(evening):
    evening.play("add Tam hack=2", "kira hack")
    dice = evening.last_roll.dice
    evening.play("amend 8 tam")
    assert (evening.last_roll.who, evening.last_roll.dice) == ("p7.0", dice)


def test_a_line_that_read_a_file_takes_only_a_story_or_secrecy(evening, tmp_path):
    (tmp_path / "cast.csv").write_text("Name\nWren\n")
    evening.play("import cast.csv", "amend 7: From the list", "hide 7")
    assert evening.json("log")[-1]["line"] == 'import cast.csv -m "From the list" --secret'
    assert "takes no more words" in evening.refuse("amend 7 dex")


_WORDS = str.split(
    "kira dex oré tam sniper vault alarm crew all hack stealth desperate great push armor assist "
    'no not and to secret gm_notes=X hack=1 : -m --force --on 1 2 6 34 +1 -2 +1d 2d6 a The "" rope'
)


@quick_run_takes(2)
@pytest.mark.parametrize("game", OPENINGS)
def test_any_words_change_an_entry_to_a_line_that_can_be_typed_or_are_refused(open_table, game):
    table, chance, accepted = open_table(game), random.Random(SEED), 0
    table.play(*OPENINGS[game])
    for line in (line for _ in range(ROUNDS) for line in some_lines(game, chance)):
        with suppress(Problem):
            line_id = table.do(line).entry.line_id
            for start in (f"amend {line_id}", f"amend {line_id}", "also") * 2:
                words = " ".join(chance.choices(_WORDS, k=chance.choice([1, 1, 2, 3])))
                entry, dice = table.entry, table.dice.getstate()
                try:
                    patched = table.do(f"{start} {words} --dry-run").reports[0]
                except Problem:
                    continue
                finally:
                    assert table.entry == entry
                accepted += 1
                said = patched.added[0].said
                table.dice.setstate(dice)  # A new roller's dice are rolled for each dry run.
                again = table.do(f"amend --dry-run {patched.target} {said}").reports[0]
                assert (again.told, again.changes) == (patched.told, patched.changes), (line, words)
    assert accepted > sized(1, 5)
